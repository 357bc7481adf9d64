// The service worker. It only shows notices: it caches nothing and handles no requests.

/** @type {any} */
const worker = self;

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, battle, seat } = event.data.json();
  // A notice holds no token. The page finds the seat's own among those that this browser remembers.
  const address = `/b/${battle}?seat=${encodeURIComponent(seat)}`;
  const options = { body, icon: "/app/icon.png", tag: address, renotify: true, data: address };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
