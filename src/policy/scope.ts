export function isInScope(scope: readonly number[], item: number): boolean {
  return scope[positionAfter(scope, item) - 1] === item;
}

/** How many items of the ascending `scope` are not after `item`. */
export function positionAfter(scope: readonly number[], item: number): number {
  let low = 0;
  let high = scope.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (scope[middle]! <= item) low = middle + 1;
    else high = middle;
  }
  return low;
}
