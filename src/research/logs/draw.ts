/** A whole number below 2⁵³ that is as good as random, and always the same for one text and seed. */
export function drawFor(text: string, seed: number): number {
  let high = stir(seed, 0x9e3779b9);
  let low = stir(high, text.length);
  for (let index = 0; index < text.length; index++) {
    high = stir(high, text.charCodeAt(index) + low);
    low = stir(low, high);
  }
  return (stir(high, low) >>> 0) * 2 ** 21 + (low >>> 11);
}

function stir(state: number, input: number): number {
  const mixed = Math.imul(state ^ input, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}
