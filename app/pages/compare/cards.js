// Shows a page of sentences in the workbench. `connect` comes from the report's sentences.js.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("section");
  if (root.shown === data.html + data.lines) return; // keeps the lines that the reader opened
  root.shown = data.html + data.lines;
  root.innerHTML = data.html;
  connect(root, data.lines);
  for (const button of root.querySelectorAll("[data-attention]")) {
    button.onclick = () => setTriggerValue("attention", button.dataset.attention);
  }
  // The page numbers stand at the end, but a new page is read from its start.
  root.style.scrollMarginTop = "13rem";
  if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
}
