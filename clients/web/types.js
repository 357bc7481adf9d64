// The shapes that the server sends; docs/building/protocol.md explains them.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{type: string, by: string, [field: string]: any}} Command
 * @typedef {Record<string, any>} Data
 *
 * @typedef {object} Fighter
 * @property {string} name
 * @property {string} team
 * @property {string} seat
 * @property {number} hp
 * @property {number} max_hp
 * @property {string[]} conditions
 * @property {boolean} [bot]
 * @property {Cell} [at]
 * @property {Record<string, number> | null} [shield]
 * @property {{amount: number, roll: string | null}[]} [bonuses]
 *
 * @typedef {{width: number, height: number, walls: Cell[]}} Arena
 * @typedef {{seconds: number, move?: string}} Deadline
 *
 * @typedef {object} Pending
 * @property {string} by
 * @property {string} kind
 * @property {string[]} targets
 * @property {string} [name]
 * @property {number[]} [rolls]
 * @property {Record<string, string>} [replies]
 * @property {{leader: string, ally: string}[]} [invitations]
 *
 * @typedef {object} View
 * @property {number} seq
 * @property {string} title
 * @property {string} rules
 * @property {"lobby" | "attacker" | "defender" | "gm" | "ended"} phase
 * @property {string[]} awaiting
 * @property {number} prompt
 * @property {string | null} winner
 * @property {number} turn
 * @property {string | null} attacker
 * @property {string[]} queue
 * @property {boolean} paused
 * @property {boolean} [on_hold]
 * @property {string} visibility
 * @property {boolean} chat
 * @property {boolean} table_dice
 * @property {Record<string, Fighter>} fighters
 * @property {number} [more_fighters] In the archive, whose summary of a view has only some of its fields.
 * @property {Pending | null} [pending]
 * @property {Arena} [arena]
 * @property {{strength: number, covers: string[]}[]} [fields]
 * @property {Record<string, Deadline>} [deadlines]
 * @property {{due: number | null, left: number | null, moves: Command[]}} [deadline]
 * @property {{by: string, purpose: string, count: number}} [dice_wanted]
 * @property {Record<string, {name: string, team: string, seat: string, sheet: Data}>} [applicants]
 *
 * @typedef {object} Line
 * @property {string} kind
 * @property {string} text
 * @property {string} [author]
 * @property {boolean} [by_gm]
 * @property {number[]} [faces]
 * @property {{source: "book" | "ruling", text: string}[]} [rules]
 *
 * @typedef {object} Commit
 * @property {number} seq
 * @property {number} at
 * @property {string} seat
 * @property {string} hash
 * @property {Data[]} events
 * @property {Line[]} narration
 * @property {View} [view]
 * @property {boolean} [voided]
 * @property {boolean} [hidden]
 * @property {boolean} [erased]
 *
 * @typedef {object} Invitation
 * @property {string} title
 * @property {string} rules
 * @property {string[]} teams
 * @property {string} seat
 * @property {"invited" | "applied" | "admitted" | "turned_away" | "left" | "ended"} status
 *
 * @typedef {object} Offer A move; with a `message`, one that is not legal now.
 * @property {Command} command
 * @property {string} label
 * @property {number} cost
 * @property {number} [range]
 * @property {Record<string, string[]>} [choices]
 * @property {string} [subject]
 * @property {Record<string, string>} [odds]
 * @property {Record<string, string>} [outcomes]
 * @property {string} [damage]
 * @property {string} [healing]
 * @property {Command[]} [assumes]
 * @property {string} [message]
 *
 * @typedef {{seq: number, offers: Offer[], unavailable: Offer[]}} Offers
 * @typedef {{id: string, at: number, role: "gm" | "player" | "spectator", name: string, text: string}} Message
 *
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {Data[]} casts
 * @property {Record<string, string>} words
 * @property {string[]} conditions
 * @property {string[]} grantable
 * @property {string[]} replies
 * @property {string[]} threats
 * @property {string[]} plain_moves
 * @property {string[]} gm_commands
 * @property {Data} sheet
 * @property {Data} house
 * @property {Record<string, Data>} commands
 * @property {Record<string, Data>} $defs
 */

export {};
