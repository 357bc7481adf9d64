/** JSON whose shape depends on the rule set, or is not among the generated types. */
type Data = Record<string, any>;
