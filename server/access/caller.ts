export interface WorldKey {
  /** A public fingerprint of the secret. */
  readonly id: string;
  readonly name: string;
  readonly secret: string;
  /** Null lets learners join any class. */
  readonly classId: string | null;
}

export function reaches(key: Pick<WorldKey, "classId">, classId: string): boolean {
  return (key.classId ?? classId) === classId;
}

export interface Caller {
  readonly key: WorldKey;
  /** Set when the caller may act for this learner alone. */
  readonly learner?: string;
  /** The personal code that their link derives from, if it does. */
  readonly code?: string;
}
