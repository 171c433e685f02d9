CREATE TABLE `answer_tallies` (
	`class` text NOT NULL,
	`slot` integer NOT NULL,
	`attempt` integer NOT NULL,
	`answers` integer NOT NULL,
	`correct` integer NOT NULL,
	PRIMARY KEY(`class`, `slot`, `attempt`)
);
--> statement-breakpoint
CREATE TABLE `tallied_up_to` (
	`seq` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `wrong_answers` (
	`class` text NOT NULL,
	`slot` integer NOT NULL,
	`exercise` text NOT NULL,
	`answer` text NOT NULL,
	`typed` integer NOT NULL,
	`times` integer NOT NULL,
	PRIMARY KEY(`class`, `slot`, `exercise`, `answer`)
);
--> statement-breakpoint
CREATE INDEX `wrong_answers_by_times` ON `wrong_answers` (`class`,`times`);--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`seq` integer PRIMARY KEY NOT NULL,
	`release` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `class_snapshots` (
	`class` text PRIMARY KEY NOT NULL,
	`state` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `classes` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`join_code` text,
	`simulated` integer DEFAULT false NOT NULL,
	`pinned` integer DEFAULT false NOT NULL,
	`invitation` text NOT NULL,
	`deleted` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `classes_join_code_unique` ON `classes` (`join_code`);--> statement-breakpoint
CREATE TABLE `course_versions` (
	`class` text NOT NULL,
	`version` integer NOT NULL,
	`seq` integer NOT NULL,
	`time` integer NOT NULL,
	`title` text NOT NULL,
	`items` integer NOT NULL,
	`digest` text NOT NULL,
	`source` text NOT NULL,
	`name` text,
	`path` text,
	PRIMARY KEY(`class`, `version`)
);
--> statement-breakpoint
CREATE TABLE `keys` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`secret` text,
	`class` text,
	`created_at` integer NOT NULL,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE TABLE `learners` (
	`number` integer PRIMARY KEY NOT NULL,
	`class` text NOT NULL,
	`id` text,
	`name` text,
	`named` integer DEFAULT false NOT NULL,
	`code` text,
	`merged_into` integer,
	`added_at` integer DEFAULT 0 NOT NULL,
	`erasing` integer DEFAULT false NOT NULL,
	`joined_seq` integer NOT NULL,
	`first_seq` integer,
	`last_seq` integer,
	`last_at` integer DEFAULT 0 NOT NULL,
	`object` text,
	`events` integer DEFAULT 0 NOT NULL,
	`points` integer DEFAULT 0 NOT NULL,
	`answers` integer DEFAULT 0 NOT NULL,
	`correct` integer DEFAULT 0 NOT NULL,
	`wrong_in_a_row` integer DEFAULT 0 NOT NULL,
	`mastered` integer DEFAULT 0 NOT NULL,
	`badges` text DEFAULT '[]' NOT NULL,
	`course_version` integer DEFAULT 0 NOT NULL,
	`level` integer DEFAULT 1 NOT NULL,
	`study` integer,
	`arm` integer,
	`asked_to_be_erased` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `learners_by_id` ON `learners` (`id`,`class`);--> statement-breakpoint
CREATE UNIQUE INDEX `learners_by_code` ON `learners` (`code`);--> statement-breakpoint
CREATE INDEX `learners_merged` ON `learners` (`merged_into`) WHERE merged_into IS NOT NULL;--> statement-breakpoint
CREATE TABLE `log` (
	`seq` integer PRIMARY KEY NOT NULL,
	`class` text NOT NULL,
	`learner` integer,
	`previous` integer,
	`instruction` text,
	`entry` blob NOT NULL,
	`reasons` blob
);
--> statement-breakpoint
CREATE INDEX `log_instructions` ON `log` (`instruction`) WHERE instruction IS NOT NULL;--> statement-breakpoint
CREATE TABLE `media_files` (
	`id` text PRIMARY KEY NOT NULL,
	`size` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `media_pieces` (
	`file` text NOT NULL,
	`number` integer NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`file`, `number`)
);
--> statement-breakpoint
CREATE TABLE `objects` (
	`class` text NOT NULL,
	`name` text NOT NULL,
	PRIMARY KEY(`class`, `name`)
);
--> statement-breakpoint
CREATE TABLE `participants` (
	`study` integer NOT NULL,
	`learner` integer NOT NULL,
	`arm` integer NOT NULL,
	`joined_seq` integer NOT NULL,
	`events` integer NOT NULL,
	PRIMARY KEY(`study`, `learner`)
);
--> statement-breakpoint
CREATE TABLE `personal` (
	`seq` integer PRIMARY KEY NOT NULL,
	`data` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `policies` (
	`version` integer PRIMARY KEY NOT NULL,
	`class` text NOT NULL,
	`created_at` integer NOT NULL,
	`name` text NOT NULL,
	`source` text NOT NULL,
	`reason` text NOT NULL,
	`promoted_at` integer,
	`replaced` integer,
	`evidence` text,
	`policy` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` integer PRIMARY KEY NOT NULL,
	`learner` integer NOT NULL,
	`started_at` integer NOT NULL,
	`last_at` integer NOT NULL,
	`last_seq` integer NOT NULL,
	`events` integer NOT NULL,
	`answers` integer NOT NULL,
	`correct` integer NOT NULL,
	`left` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_learner` ON `sessions` (`learner`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `snapshots` (
	`learner` integer NOT NULL,
	`checkpoint` integer NOT NULL,
	`state` blob NOT NULL,
	PRIMARY KEY(`learner`, `checkpoint`)
);
--> statement-breakpoint
CREATE TABLE `test_results` (
	`learner` integer NOT NULL,
	`test` integer NOT NULL,
	`seq` integer NOT NULL,
	`time` integer NOT NULL,
	`kind` text NOT NULL,
	`correct` integer NOT NULL,
	`answered` integer NOT NULL,
	`asked` integer NOT NULL,
	`finished` integer NOT NULL,
	PRIMARY KEY(`learner`, `test`)
);
--> statement-breakpoint
CREATE INDEX `test_results_by_test` ON `test_results` (`test`);--> statement-breakpoint
CREATE TABLE `texts` (
	`id` integer PRIMARY KEY NOT NULL,
	`hash` integer NOT NULL,
	`json` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `texts_by_hash` ON `texts` (`hash`);