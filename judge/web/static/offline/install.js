// Has the service worker keep a current copy of the edition. Browsers allow that only over HTTPS and on localhost.
"use strict";

function showCopyState(state) {
  for (const line of document.querySelectorAll("[data-copy-state]")) line.hidden = line.dataset.copyState !== state;
}

async function keepOfflineCopy(workers) {
  const isSaved = async () => Boolean(await caches.match("/offline/judge.html"));
  const refresh = async () => (await workers.ready).active.postMessage("refresh");

  // The edition cannot read the cookie that holds the language.
  localStorage.setItem("judge-lang", document.documentElement.lang);
  await workers.register("/service-worker.js");
  workers.onmessage = () => showCopyState("saved");
  addEventListener("online", refresh);
  // A search that got no answer: its address opens in the edition.
  addEventListener("unreachable", async () => workers.controller && (await isSaved()) && location.reload());
  showCopyState((await isSaved()) ? "saved" : "missing");
  await refresh();
}

// A browser may also refuse, as in a private window.
if (navigator.serviceWorker) keepOfflineCopy(navigator.serviceWorker).catch(() => showCopyState("impossible"));
else showCopyState("impossible");
