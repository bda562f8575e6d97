// A link's token is in the fragment, where no server log or Referer header gets it.
"use strict";

function join() {
  if (!location.hash || location.hash === "#main") return;
  const form = document.getElementById("join");
  form.link.value = location.hash;
  history.replaceState(null, "", "/join");
  form.submit();
}

addEventListener("hashchange", join);
join();
