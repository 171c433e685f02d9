/** What the server refuses beyond. Sizes of events are in src/protocol/limits.ts. */
export const LIMITS = {
  /** Twice the ten thousand learners that one machine is measured with. */
  connections: 20_000,
  /** A person manages about one event a second. */
  learnerEvents: { burst: 200, perSecond: 5 },
  keyEvents: { burst: 40_000, perSecond: 20_000 },
  /** Bytes of text from the holder of a link: as much as ordinary events hold at the rate above. */
  linkBytes: { burst: 100_000, perSecond: 1000 },
  /** Bytes stored for a guest, at an event a second; for all of a class's, 200 doing so; and for those in a day. */
  guestBytes: { burst: 100_000, perSecond: 400 },
  classGuestBytes: { burst: 10_000_000, perSecond: 80_000 },
  classGuestBytesADay: { burst: 200_000_000, perSecond: 200_000_000 / 86_400 },
  /** Records of guests in one class. */
  guests: 1000,
  /** Names in one list. */
  names: 1000,
  /** Wrong codes from one learner or, in the browser, one address, which a whole class may share. */
  wrongCodes: { burst: 300, perSecond: 0.1 },
  /** Wrong secrets from one address that are answered at once; later ones wait. */
  wrongSecrets: { burst: 5, perSecond: 0.1 },
  wrongSecretDelayMs: 1000,
  /** Each one that waits holds memory, so any more are refused without the wait. */
  wrongSecretsWaiting: 1000,
  /** Replies that a socket has not read before it is closed. */
  unreadReplyBytes: 4 * 1024 * 1024,
  /** Unanswered events on one connection. A WebSocket then waits; an HTTP pipeline is closed. */
  eventsInFlight: 512,
  /** Work waiting for a commit, over all connections, and how long it waits while the file is locked. */
  waitingWrites: 50_000,
  writeWaitMs: 20_000,
  /** For a socket to authenticate, and for a request to arrive whole. */
  greetingMs: 10_000,
  requestMs: 30_000,
  /** A teacher's request, other than a course upload. */
  adminBodyBytes: 64 * 1024,
  /** Pieces that an event's body may arrive in: each costs more memory than the byte it may hold. */
  bodyPieces: 1000,
  /** Levels of arrays and objects in JSON. An event has one. */
  nesting: 32,
  /** Objects remembered for each class. Later ones are served but not listed. */
  objects: 12_000,
  /** Beyond this many, learners are read back from disk when they next act. */
  learnersInMemory: 50_000,
  /** Rows in one page of a listing. */
  pageRows: 1000,
} as const;
