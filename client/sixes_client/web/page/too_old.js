// The other scripts do not run in an old browser. This one runs in any, and says so.
addEventListener("load", function () {
  var app = document.getElementById("app");
  if (app && !app.firstChild) app.textContent = app.getAttribute("data-too-old");
});
