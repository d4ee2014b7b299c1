/** Tells a browser that it is too old. This is no module, and keeps to the syntax that any browser reads. */

// Safari has all of these from iOS 14.5, Chrome from 88 and Firefox from 79.
if (
  !(
    "noModule" in document.createElement("script") &&
    "any" in Promise &&
    CSS.supports("inset", "0") &&
    CSS.supports("selector(:is(a))")
  )
)
  document.documentElement.setAttribute("data-too-old", "");
