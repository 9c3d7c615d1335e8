// Handing a text to the player's friends. A browser allows it only during the tap itself.

/** @param {string} text */
export function copy(text) {
  // Both the share sheet and the newer clipboard need HTTPS, which a party on a LAN lacks.
  if (navigator.share && matchMedia("(hover: none)").matches) {
    navigator.share({ text }).catch(() => {}); // The player may close the sheet.
  }
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const box = document.body.appendChild(document.createElement("textarea"));
  Object.assign(box, { value: text, readOnly: true, className: "unseen" });
  box.select();
  document.execCommand("copy");
  box.remove();
  focused?.focus();
}
