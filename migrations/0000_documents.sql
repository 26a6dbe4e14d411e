CREATE TABLE `bodies` (
	`key` integer PRIMARY KEY NOT NULL,
	`hash` blob NOT NULL,
	`size` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `bodies_hash_unique` ON `bodies` (`hash`);--> statement-breakpoint
CREATE TABLE `chunks` (
	`key` integer PRIMARY KEY NOT NULL,
	`body` integer NOT NULL,
	`part` integer NOT NULL,
	`offset` integer NOT NULL,
	`line` integer NOT NULL,
	`data` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `chunks_by_offset` ON `chunks` (`body`,`offset`);--> statement-breakpoint
CREATE INDEX `chunks_by_line` ON `chunks` (`body`,`line`);--> statement-breakpoint
CREATE TABLE `detached` (
	`id` text NOT NULL,
	`source` integer NOT NULL,
	PRIMARY KEY(`id`, `source`)
);
--> statement-breakpoint
CREATE TABLE `documents` (
	`key` integer PRIMARY KEY NOT NULL,
	`passages` integer NOT NULL,
	`id` text NOT NULL,
	`revision` integer NOT NULL,
	`title` text NOT NULL,
	`tags` text NOT NULL,
	`mime_type` text NOT NULL,
	`size` integer NOT NULL,
	`original` integer NOT NULL,
	`text` integer,
	`text_type` text,
	`text_size` integer,
	`why_no_text` text,
	`extractor` text,
	`modified_at` integer NOT NULL,
	`source` integer,
	`stamp` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `documents_by_id` ON `documents` (`id`);--> statement-breakpoint
CREATE INDEX `documents_for_reads` ON `documents` (`id`,`mime_type`,`size`,`original`,`text`,`text_type`,`text_size`);--> statement-breakpoint
CREATE INDEX `documents_by_time` ON `documents` (`modified_at`);--> statement-breakpoint
CREATE INDEX `documents_by_source` ON `documents` (`source`);--> statement-breakpoint
CREATE TABLE `headings` (
	`document` integer NOT NULL,
	`line` integer NOT NULL,
	`level` integer NOT NULL,
	`text` text NOT NULL,
	`name` text NOT NULL,
	PRIMARY KEY(`document`, `level`, `line`)
);
--> statement-breakpoint
CREATE INDEX `headings_by_name` ON `headings` (`document`,`name`,`line`);--> statement-breakpoint
CREATE TABLE `revisions` (
	`id` text NOT NULL,
	`revision` integer NOT NULL,
	`title` text NOT NULL,
	`tags` text NOT NULL,
	`mime_type` text NOT NULL,
	`size` integer NOT NULL,
	`original` integer NOT NULL,
	`text` integer,
	`text_type` text,
	`text_size` integer,
	`why_no_text` text,
	`extractor` text,
	`modified_at` integer NOT NULL,
	`ended_at` integer NOT NULL,
	`ending` text NOT NULL,
	PRIMARY KEY(`id`, `revision`)
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`path` text NOT NULL,
	`kind` text NOT NULL,
	`prefix` text NOT NULL,
	`exclude` text NOT NULL,
	`encoding` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sources_path_unique` ON `sources` (`path`);--> statement-breakpoint
CREATE TABLE `state` (
	`key` integer PRIMARY KEY NOT NULL,
	`edition` text NOT NULL,
	`index_version` integer NOT NULL,
	`next_key` integer NOT NULL,
	`documents` integer NOT NULL,
	`passages` integer NOT NULL,
	`id_bytes` integer NOT NULL,
	`unfinished_purges` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tags` (
	`tag` text NOT NULL,
	`id` text NOT NULL,
	PRIMARY KEY(`tag`, `id`)
);
