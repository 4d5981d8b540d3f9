// Comforts only: every form works without this script.
"use strict";

const POLL_MILLISECONDS = 1500;
const PROGRESS_MILLISECONDS = 600;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function sendOnce(form) {
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    for (const progress of all(".working", form)) progress.hidden = false;
  });
  // The back button restores a page as it was left.
  window.addEventListener("pageshow", () => {
    form.removeAttribute("aria-busy");
    for (const progress of all(".working", form)) progress.hidden = true;
  });
}

// The page stays on screen while its files are read, and asks how far that is.
function followImport(form) {
  const attempt = Object.assign(document.createElement("input"), { type: "hidden", name: "suivi" });
  const [bar, words] = form.querySelector(".working").children;
  const atFirst = words.textContent;
  form.append(attempt);
  async function ask() {
    if (!form.hasAttribute("aria-busy")) return;
    const answer = await fetch(`${form.dataset.progress}?suivi=${attempt.value}`).catch(() => null);
    const progress = answer?.ok && (await answer.json().catch(() => null));
    if (progress) {
      bar.value = progress.share;
      words.textContent = progress.words;
    }
    setTimeout(ask, PROGRESS_MILLISECONDS);
  }
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    attempt.value = Date.now();
    bar.removeAttribute("value");
    words.textContent = atFirst;
    setTimeout(ask, PROGRESS_MILLISECONDS);
  });
}

function describeFiles(files) {
  const names = files.slice(0, 4).map((file) => file.name).join(", ");
  return files.length > 4 ? `${files.length} fichiers : ${names}…` : names;
}

function enhanceDropZone(zone) {
  const input = zone.querySelector("input");
  const limit = Number(zone.dataset.limit);
  zone.classList.add("enhanced");
  input.addEventListener("dragenter", () => zone.classList.add("over"));
  for (const name of ["dragleave", "drop"]) input.addEventListener(name, () => zone.classList.remove("over"));
  input.addEventListener("change", () => {
    const files = [...input.files];
    const tooHeavy = files.reduce((size, file) => size + file.size, 0) > limit;
    const refusal = `Plus de ${Math.floor(limit / 1e6)} Mo : ajoutez ces fichiers en plusieurs fois.`;
    input.setCustomValidity(tooHeavy ? refusal : "");
    zone.querySelector("output").textContent = tooHeavy ? refusal : describeFiles(files);
    zone.classList.toggle("chosen", files.length > 0);
  });
}

function countSelection(form) {
  const boxes = all(".pick input", form);
  const everything = form.querySelector("[data-select-all]");
  const count = () => boxes.filter((box) => box.checked).length;
  const show = () => {
    form.querySelector("[data-count]").textContent = count() > 1 ? `les ${count()} opérations` : "l’opération";
    everything.textContent = count() === boxes.length ? "Tout décocher" : "Tout cocher";
  };
  everything.addEventListener("click", () => {
    const wanted = count() < boxes.length;
    for (const box of boxes) box.checked = wanted;
    show();
  });
  form.addEventListener("change", show);
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  const label = button.querySelector("span");
  try {
    await navigator.clipboard.writeText(source.innerText);
    label.textContent = "Texte copié";
  } catch {
    getSelection().selectAllChildren(source);
    label.textContent = "Texte sélectionné : copiez-le";
  }
}

function letFill(blank) {
  blank.contentEditable = "plaintext-only";
  blank.setAttribute("role", "textbox");
  blank.setAttribute("aria-label", blank.textContent);
  for (const name of ["focus", "click"]) {
    blank.addEventListener(name, () => {
      if (blank.textContent.startsWith("[")) getSelection().selectAllChildren(blank);
    });
  }
}

// Once the work ends, shows what the notice keeps for then, or else reloads the page.
async function waitFor(notice) {
  const answer = await fetch(notice.dataset.wait).catch(() => null);
  if (!answer?.ok) return;
  if ((await answer.json()).running) return setTimeout(waitFor, POLL_MILLISECONDS, notice);
  if (!notice.querySelector("[data-then]")) return location.reload();
  for (const part of notice.children) part.hidden = !part.hasAttribute("data-then");
}

for (const element of all("[data-needs-script]")) element.hidden = false;
for (const button of all("[data-print]")) button.addEventListener("click", () => window.print());
for (const button of all("[data-copy]")) button.addEventListener("click", () => copy(button));
for (const notice of all("[data-wait]")) setTimeout(waitFor, POLL_MILLISECONDS, notice);
all("form[method=post], form[data-slow]").forEach(sendOnce);
all("form[data-progress]").forEach(followImport);
all("form[data-selection]").forEach(countSelection);
all("[data-editable]").forEach(letFill);
all(".drop").forEach(enhanceDropZone);
// A file dropped beside the zone would replace the page.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
  });
}
// A notice that comes with its page is not announced by itself, and « Annuler » is then one key away.
// It waits for the jump to the address's anchor, which takes the focus.
window.addEventListener("load", () => document.querySelector(".confirmation")?.focus({ preventScroll: true }));
document.querySelector("[aria-invalid=true]")?.focus();
// Reloading, or coming back to, the outcome of an upload must not send the files again.
const outcome = document.querySelector("[data-address]");
if (outcome) history.replaceState(null, "", outcome.dataset.address);
