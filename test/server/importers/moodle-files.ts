export const xml = (...questions) => `<?xml version="1.0"?>\n<quiz>\n${questions.join("\n")}\n</quiz>`;

export const question = (type, text, rest = "", files = "") =>
  `<question type="${type}"><questiontext format="html"><text><![CDATA[${text}]]></text>${files}</questiontext>${rest}</question>`;

export const answer = (fraction, text, feedback = "", rest = "") =>
  `<answer fraction="${fraction}"><text><![CDATA[${text}]]></text><feedback><text>${feedback}</text></feedback>${rest}</answer>`;
