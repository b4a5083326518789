// With the content security policy, this makes the browser refuse any text that is set as markup.
// Ace empties its elements that way, which is let through.
window.trustedTypes?.createPolicy("default", {
  createHTML: (text) => (text === "" ? text : null),
});
