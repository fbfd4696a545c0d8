// One article shows at a time. A study's data is unpacked when the study is first opened.

const explorers = new Map();

async function startExplorer(article) {
  const kinds = { function: functionStudy, proteome: proteomeStudy, disease: diseaseStudy, patients: patientStudy };
  const data = await unpack(JSON.parse(article.dataset.contents));
  return explorer(article, kinds[article.dataset.kind](data));
}

async function showAddress() {
  const articles = [...document.querySelectorAll("article")];
  const article = articles.find((each) => each.dataset.study === address().study) ?? articles[0];
  if (article.hidden) scrollTo(0, 0);
  for (const each of articles) each.hidden = each !== article;
  for (const each of document.querySelectorAll("header a"))
    each.ariaCurrent = each.dataset.study === article.dataset.study ? "page" : null;
  document.title = `${article.querySelector("h1").textContent} · genelore`;
  if (!article.dataset.kind) return;
  if (!explorers.has(article)) explorers.set(article, startExplorer(article));
  const show = await explorers.get(article);
  if (!article.hidden) show(address());
}

addEventListener("hashchange", showAddress);
addEventListener("DOMContentLoaded", addDownloads);
addEventListener("DOMContentLoaded", showAddress);
