import {
  mdiAccessPoint,
  mdiAccountPlusOutline,
  mdiDatabaseOutline,
  mdiFlaskOutline,
  mdiHistory,
  mdiLightbulbQuestionOutline,
  mdiSourceBranch,
  mdiTuneVariant,
  mdiViewGridOutline,
} from "@mdi/js";
import { ClassView } from "./class/view.tsx";
import { ControlView } from "./control/view.tsx";
import { RecordsView } from "./data/view.tsx";
import { EnrolmentView } from "./enrolment/view.tsx";
import { LiveView } from "./live/view.tsx";
import { PoliciesView } from "./policies/view.tsx";
import { ReplayView } from "./replay/view.tsx";
import { StudiesView } from "./studies/view.tsx";
import { WhyView } from "./why/view.tsx";

export const VIEWS = [
  { title: "Live", about: "Who is where, and what the tutor is deciding", icon: mdiAccessPoint, View: LiveView },
  { title: "Why", about: "The reasons behind any decision", icon: mdiLightbulbQuestionOutline, View: WhyView },
  { title: "Class", about: "What has been learnt, and what is hard", icon: mdiViewGridOutline, View: ClassView },
  { title: "Replay", about: "Any session, step by step", icon: mdiHistory, View: ReplayView },
  { title: "Policies", about: "How the tutor decides, version by version", icon: mdiSourceBranch, View: PoliciesView },
  { title: "Control", about: "Steer the lesson and equip the world", icon: mdiTuneVariant, View: ControlView },
  {
    title: "Enrolment",
    about: "Classes, their learners and their ways in",
    icon: mdiAccountPlusOutline,
    View: EnrolmentView,
  },
  {
    title: "Studies",
    about: "Compare policies on learners assigned at random",
    icon: mdiFlaskOutline,
    View: StudiesView,
  },
  { title: "Data", about: "Exports and erasure", icon: mdiDatabaseOutline, View: RecordsView },
] as const;
