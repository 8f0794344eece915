// Filters, searches and pages the entries. They come in packs, each with a count, and with
// facets and markup that are unpacked only when needed. A small run is one pack: the page's own.
"use strict";
const $ = (id) => document.getElementById(id);
const list = $("entries");
const packed = "packed" in list.dataset;
const total = Number(list.dataset.count);
const pageSize = packed ? 50 : total;
const controls = [...document.querySelectorAll("[data-facet]")];
const pause = () => new Promise((resume) => setTimeout(resume));
const figure = (number) => number.toLocaleString("en");

let matches = []; // [pack, place in the pack]
let scanning = false;
let scans = 0; // a newer scan or drawing stops an older one
let drawings = 0;

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

function storedPack(element) {
  let facets;
  return {
    count: Number(element.dataset.count),
    facets: () => (facets ??= unpack(element.dataset.facets).then(JSON.parse)),
    markup: async () => (await unpack(element.textContent)).split("\0"),
  };
}

function plainPack() {
  const entries = [...list.children];
  const tags = (entry) => [...entry.querySelectorAll("summary span")];
  const facets = entries.map((e) => Object.fromEntries(tags(e).map((t) => [t.title, t.textContent])));
  const markup = entries.map((entry) => entry.outerHTML);
  return { count: total, facets: () => facets, markup: () => markup };
}

// The packs follow this script, so the first can be shown while the rest are still being read.
const known = packed ? [] : [plainPack()];
async function* packs() {
  for (let at = 0; ; at++) {
    while (packed && at === known.length) {
      const loading = document.readyState === "loading";
      const element = document.querySelectorAll("script[data-count]")[at];
      if (element && (element.nextSibling || !loading)) known.push(storedPack(element));
      else if (loading) await pause();
      else return;
    }
    if (at === known.length) return;
    yield known[at];
  }
}

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&nbsp;": "\u00a0" };
const textOf = (markup) =>
  markup
    .replace(/<span class="set">.*?<\/span>|<[^>]*>/gs, "")
    .replace(/&(lt|gt|amp|nbsp);/g, (entity) => ENTITIES[entity]);

function facetTests() {
  return controls.flatMap((control) => {
    const name = control.dataset.facet;
    const value = control.value;
    if (control.options) return control.selectedIndex ? [(facets) => facets[name] === value] : [];
    const part = value.trim().toLowerCase();
    return part ? [(facets) => facets[name]?.toLowerCase().includes(part)] : [];
  });
}

function phraseSought() {
  const words = $("search").value.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return words && new RegExp(words.replace(/\s+/g, "\\s+"), "i");
}

async function scan() {
  const mine = ++scans;
  const tests = facetTests();
  const phrase = phraseSought();
  const found = (matches = []);
  scanning = true;
  $("page").value = 1;
  let shown = 0;
  for await (const pack of packs()) {
    let places = [...Array(pack.count).keys()];
    if (tests.length) {
      const facets = await pack.facets();
      places = places.filter((place) => tests.every((test) => test(facets[place])));
    }
    if (phrase && places.length) {
      const markup = await pack.markup();
      places = places.filter((place) => phrase.test(textOf(markup[place])));
    }
    if (mine !== scans) return;
    for (const place of places) found.push([pack, place]);
    if (shown < pageSize && found.length > shown) await draw();
    shown = found.length;
    showStatus();
  }
  if (mine !== scans) return;
  if (!found.length) await draw();
  if (mine !== scans) return;
  scanning = false;
  showStatus();
}

const pageCount = () => Math.max(1, Math.ceil(matches.length / pageSize));
const pageNumber = () => Math.min(pageCount(), Math.max(1, Math.floor($("page").value) || 1));

function showStatus() {
  const progress = scanning ? " so far…" : "";
  $("status").textContent = `${figure(matches.length)} of ${figure(total)}${progress}`;
  $("pages").textContent = figure(pageCount());
  $("pager").hidden = pageCount() === 1;
  $("previous").disabled = pageNumber() === 1;
  $("next").disabled = pageNumber() === pageCount();
}

async function draw() {
  const mine = ++drawings;
  const opened = new Map();
  const parts = [];
  const first = (pageNumber() - 1) * pageSize;
  for (const [pack, place] of matches.slice(first, first + pageSize)) {
    if (!opened.has(pack)) opened.set(pack, await pack.markup());
    parts.push(opened.get(pack)[place]);
  }
  if (mine !== drawings) return;
  list.innerHTML = parts.join("") || '<p class="note">Nothing matches.</p>';
  if (parts.length === 1) list.firstChild.open = true;
}

async function turnTo(page) {
  $("page").value = page;
  $("page").value = pageNumber();
  await draw();
  showStatus();
}

let typing;
$("filters").hidden = false;
$("filters").addEventListener("input", () => {
  scans++;
  $("status").textContent = "Searching…";
  clearTimeout(typing);
  typing = setTimeout(scan, 150);
});
$("previous").addEventListener("click", () => turnTo(pageNumber() - 1));
$("next").addEventListener("click", () => turnTo(pageNumber() + 1));
$("page").addEventListener("change", () => turnTo(pageNumber()));
scan();
