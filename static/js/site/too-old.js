/** Tells a browser that it is too old. This is no module, and keeps to the syntax that any browser reads. */

// Safari has all of these from iOS 14.5, Chrome from 88 and Firefox from 79.
if (
  !(
    "noModule" in document.createElement("script") &&
    "any" in Promise &&
    CSS.supports("inset", "0") &&
    CSS.supports("selector(:is(a))")
  )
) {
  // biome-ignore lint/correctness/noInnerDeclarations: such a browser may have no `const`
  var notice = document.createElement("p");
  notice.className = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent = /** @type {Element} */ (document.currentScript).getAttribute("data-text");
  document.body.appendChild(notice);
}
