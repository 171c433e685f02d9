import { expect, test } from "vitest";
import { grade } from "../../src/course/grade.ts";

test.each([
  ["un canapé / un sofa", "un canapé", true, "right"],
  ["un canapé / un sofa", "Un sofa", true, "right"],
  ["un canapé / un sofa", "un canapé / un sofa", true, "right"],
  ["un lecteur DVD / MP3", "un lecteur MP3", true, "right"],
  ["un lecteur DVD / MP3", "MP3", false, "wrong"],
  ["ancien(ne)", "ancien", true, "right"],
  ["ancien(ne)", "ancienne", true, "right"],
  ["ancien(ne)", "anciene", false, "nearly"],
  ["des toilettes (f pl)", "Des toilettes.", true, "right"],
  ["l'œil (m)", "l’oeil", true, "right"],
  ["l'œil (m)", "  L' ŒIL ", true, "right"],
  ["Ça va ?", "ça va", true, "right"],
  ["une fenêtre", "une fene\u0302tre", true, "right"],
  ["un lave-linge", "un lave linge", true, "right"],
  ["une fenêtre", "une fenetre", true, "accent"],
  ["une fenêtre", "une fenètre", true, "accent"],
  ["un garçon", "un garcon", true, "accent"],
  ["une salle à manger", "une salle a manger", true, "accent"],
  ["une boîte", "une boite", true, "accent"],
  ["un fiancé", "un fiance", true, "accent"],
  ["où", "ou", false, "wrong"],
  ["ou", "où", false, "wrong"],
  ["Où es-tu ?", "Ou es-tu", false, "wrong"],
  ["à", "a", false, "wrong"],
  ["sûr", "sur", false, "wrong"],
  ["salé", "sale", false, "wrong"],
  ["une tâche", "une tache", false, "wrong"],
  ["le lit", "la lit", false, "gender"],
  ["le lit", "une lit", false, "gender"],
  ["l'œil (m)", "une oeil", false, "gender"],
  ["une fenêtre", "un fenetre", false, "gender"],
  ["de la moquette", "du moquette", false, "gender"],
  ["une lampe", "des lampes", false, "number"],
  ["une lampe", "une lampes", false, "number"],
  ["les chevaux", "le cheval", false, "number"],
  ["une lampe", "la lampe", true, "right"],
  ["une armoire", "l'armoire", true, "right"],
  ["lampe (f)", "une lampe", true, "right"],
  ["une armoire", "la armoire", false, "nearly"],
  ["un hibou", "l'hibou", false, "nearly"],
  ["un hôtel", "le hôtel", false, "nearly"],
  ["le hibou", "l'hibou", false, "nearly"],
  ["du café", "un café", false, "nearly"],
  ["une lampe", "lampe", false, "nearly"],
  ["un poisson", "un poison", false, "nearly"],
  ["une lampe", "une lmape", false, "nearly"],
  ["une lampe", "une chaise", false, "wrong"],
  ["une lampe", "une lampe / une chaise", false, "wrong"],
  ["une lampe", "", false, "wrong"],
  ["une lampe", "...", false, "wrong"],
  ["-1,5", "1,5", false, "wrong"],
  ["1822", "1823", false, "wrong"],
])("for %j, %j is marked %s, %s", (expected, given, correct, verdict) => {
  expect(grade({ expected, given, language: "fr" })).toEqual({ correct, verdict });
});

test("a strict course does not pass a missing accent", () => {
  const marked = grade({ expected: "une fenêtre", given: "une fenetre", language: "fr-CA", strictAccents: true });
  expect(marked).toEqual({ correct: false, verdict: "accent" });
});
