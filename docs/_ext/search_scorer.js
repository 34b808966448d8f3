// Sphinx ranks a page by its best word alone, and breaks the many ties by the alphabet. This adds
// to that for each word of the query that the result's title has, or a heading on its page.
Scorer.score = ([page, title, , , score, , kind]) => {
  if (kind === "object") return score;
  const stemmer = new Stemmer();
  const stems = (text) =>
    splitQuery(text.toLowerCase())
      .filter((word) => !stopwords.has(word))
      .map((word) => stemmer.stemWord(word));
  const asked = stems(new URLSearchParams(location.search).get("q"));
  const share = (has) => asked.filter(has).length / (asked.length || 1);
  const { docnames, titleterms } = Search._index;
  const inTitle = share((word) => stems(title).includes(word));
  const inHeadings = share((word) => [titleterms[word]].flat().includes(docnames.indexOf(page)));
  // These pages have most of the manual's words, and explain few of them.
  const isList = /^(index|changelog|contributing)$|^(figures|reference\/api)\//.test(page);
  return score + 10 * inTitle + 10 * inHeadings - 15 * isList;
};
