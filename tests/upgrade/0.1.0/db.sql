BEGIN TRANSACTION;
CREATE TABLE "accounts_apitoken" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "accounts_apitoken" VALUES(1,'Script','cec53669a35cd18d3768366e9622dea96a87dee8eaae79f429774f31e9568a1e','2027-01-02 13:26:43.279026',2);
CREATE TABLE "accounts_signinattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(64) NOT NULL, "made_at" datetime NOT NULL);
CREATE TABLE "accounts_signinlink" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL UNIQUE, "expires_at" datetime NOT NULL, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "accounts_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "name" varchar(255) NOT NULL, "email" varchar(254) NOT NULL, "is_active" bool NOT NULL, "is_staff" bool NOT NULL, "teaches" bool NOT NULL, "is_test_student" bool NOT NULL, "recovery_digest" varchar(64) NOT NULL, "created_at" datetime NOT NULL);
INSERT INTO "accounts_user" VALUES(1,'!8BM90ZFxmV8sotdbyNKSl32VAHePVTJKwfQ2xJOQ','2027-01-02 13:26:41.779306',0,'user-650057a0f0d049de91a4f8569a962298','','',1,0,0,0,'','2027-01-02 13:26:39.558528');
INSERT INTO "accounts_user" VALUES(2,'pbkdf2_sha256$1000000$kMpQ4iiUHQKZ25kFhmm1Ab$uu0b16RENvUuli/GGoXMzqgDB4/XeFqb7ChVJFGJlB4=',NULL,1,'admin','Administrator','',1,1,1,0,'c86d91a60d8503647d75371a11091ba8c011f83b1e39685c392d50b34f9631f9','2027-01-02 13:26:40.173760');
INSERT INTO "accounts_user" VALUES(3,'!59tKe7lrqty6NMhe3UKo3pIHprVjy0ti9KEmF3pL','2027-01-02 13:26:41.980495',0,'user-194fb1c1f7a84c3890f190a32b53d986','','',1,0,0,0,'','2027-01-02 13:26:41.969212');
INSERT INTO "accounts_user" VALUES(4,'!z99COLgQ2ojKZllRv8ww6uLar0GPPQPiwJWqJK89',NULL,0,'user-0d50162bbae44444a7f9cc0ebf03a543','Student by link','',1,0,0,0,'','2027-01-02 13:26:42.277793');
CREATE TABLE "accounts_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "accounts_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_apikey','Can add API key');
INSERT INTO "auth_permission" VALUES(2,1,'change_apikey','Can change API key');
INSERT INTO "auth_permission" VALUES(3,1,'delete_apikey','Can delete API key');
INSERT INTO "auth_permission" VALUES(4,1,'view_apikey','Can view API key');
INSERT INTO "auth_permission" VALUES(5,2,'add_canvascourse','Can add canvas course');
INSERT INTO "auth_permission" VALUES(6,2,'change_canvascourse','Can change canvas course');
INSERT INTO "auth_permission" VALUES(7,2,'delete_canvascourse','Can delete canvas course');
INSERT INTO "auth_permission" VALUES(8,2,'view_canvascourse','Can view canvas course');
INSERT INTO "auth_permission" VALUES(9,3,'add_grant','Can add grant');
INSERT INTO "auth_permission" VALUES(10,3,'change_grant','Can change grant');
INSERT INTO "auth_permission" VALUES(11,3,'delete_grant','Can delete grant');
INSERT INTO "auth_permission" VALUES(12,3,'view_grant','Can view grant');
INSERT INTO "auth_permission" VALUES(13,4,'add_pushedquiz','Can add pushed quiz');
INSERT INTO "auth_permission" VALUES(14,4,'change_pushedquiz','Can change pushed quiz');
INSERT INTO "auth_permission" VALUES(15,4,'delete_pushedquiz','Can delete pushed quiz');
INSERT INTO "auth_permission" VALUES(16,4,'view_pushedquiz','Can view pushed quiz');
INSERT INTO "auth_permission" VALUES(17,5,'add_deployment','Can add deployment');
INSERT INTO "auth_permission" VALUES(18,5,'change_deployment','Can change deployment');
INSERT INTO "auth_permission" VALUES(19,5,'delete_deployment','Can delete deployment');
INSERT INTO "auth_permission" VALUES(20,5,'view_deployment','Can view deployment');
INSERT INTO "auth_permission" VALUES(21,6,'add_context','Can add LMS course');
INSERT INTO "auth_permission" VALUES(22,6,'change_context','Can change LMS course');
INSERT INTO "auth_permission" VALUES(23,6,'delete_context','Can delete LMS course');
INSERT INTO "auth_permission" VALUES(24,6,'view_context','Can view LMS course');
INSERT INTO "auth_permission" VALUES(25,7,'add_identity','Can add identity');
INSERT INTO "auth_permission" VALUES(26,7,'change_identity','Can change identity');
INSERT INTO "auth_permission" VALUES(27,7,'delete_identity','Can delete identity');
INSERT INTO "auth_permission" VALUES(28,7,'view_identity','Can view identity');
INSERT INTO "auth_permission" VALUES(29,8,'add_link','Can add link');
INSERT INTO "auth_permission" VALUES(30,8,'change_link','Can change link');
INSERT INTO "auth_permission" VALUES(31,8,'delete_link','Can delete link');
INSERT INTO "auth_permission" VALUES(32,8,'view_link','Can view link');
INSERT INTO "auth_permission" VALUES(33,9,'add_grade','Can add grade');
INSERT INTO "auth_permission" VALUES(34,9,'change_grade','Can change grade');
INSERT INTO "auth_permission" VALUES(35,9,'delete_grade','Can delete grade');
INSERT INTO "auth_permission" VALUES(36,9,'view_grade','Can view grade');
INSERT INTO "auth_permission" VALUES(37,10,'add_registration','Can add registration');
INSERT INTO "auth_permission" VALUES(38,10,'change_registration','Can change registration');
INSERT INTO "auth_permission" VALUES(39,10,'delete_registration','Can delete registration');
INSERT INTO "auth_permission" VALUES(40,10,'view_registration','Can view registration');
INSERT INTO "auth_permission" VALUES(41,11,'add_login','Can add login');
INSERT INTO "auth_permission" VALUES(42,11,'change_login','Can change login');
INSERT INTO "auth_permission" VALUES(43,11,'delete_login','Can delete login');
INSERT INTO "auth_permission" VALUES(44,11,'view_login','Can view login');
INSERT INTO "auth_permission" VALUES(45,12,'add_toolkey','Can add tool key');
INSERT INTO "auth_permission" VALUES(46,12,'change_toolkey','Can change tool key');
INSERT INTO "auth_permission" VALUES(47,12,'delete_toolkey','Can delete tool key');
INSERT INTO "auth_permission" VALUES(48,12,'view_toolkey','Can view tool key');
INSERT INTO "auth_permission" VALUES(49,13,'add_visit','Can add visit');
INSERT INTO "auth_permission" VALUES(50,13,'change_visit','Can change visit');
INSERT INTO "auth_permission" VALUES(51,13,'delete_visit','Can delete visit');
INSERT INTO "auth_permission" VALUES(52,13,'view_visit','Can view visit');
INSERT INTO "auth_permission" VALUES(53,14,'add_attempt','Can add attempt');
INSERT INTO "auth_permission" VALUES(54,14,'change_attempt','Can change attempt');
INSERT INTO "auth_permission" VALUES(55,14,'delete_attempt','Can delete attempt');
INSERT INTO "auth_permission" VALUES(56,14,'view_attempt','Can view attempt');
INSERT INTO "auth_permission" VALUES(57,15,'add_classsetup','Can add class setup');
INSERT INTO "auth_permission" VALUES(58,15,'change_classsetup','Can change class setup');
INSERT INTO "auth_permission" VALUES(59,15,'delete_classsetup','Can delete class setup');
INSERT INTO "auth_permission" VALUES(60,15,'view_classsetup','Can view class setup');
INSERT INTO "auth_permission" VALUES(61,16,'add_report','Can add report');
INSERT INTO "auth_permission" VALUES(62,16,'change_report','Can change report');
INSERT INTO "auth_permission" VALUES(63,16,'delete_report','Can delete report');
INSERT INTO "auth_permission" VALUES(64,16,'view_report','Can view report');
INSERT INTO "auth_permission" VALUES(65,17,'add_resumecode','Can add resume code');
INSERT INTO "auth_permission" VALUES(66,17,'change_resumecode','Can change resume code');
INSERT INTO "auth_permission" VALUES(67,17,'delete_resumecode','Can delete resume code');
INSERT INTO "auth_permission" VALUES(68,17,'view_resumecode','Can view resume code');
INSERT INTO "auth_permission" VALUES(69,18,'add_run','Can add run');
INSERT INTO "auth_permission" VALUES(70,18,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(71,18,'delete_run','Can delete run');
INSERT INTO "auth_permission" VALUES(72,18,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(73,19,'add_answer','Can add answer');
INSERT INTO "auth_permission" VALUES(74,19,'change_answer','Can change answer');
INSERT INTO "auth_permission" VALUES(75,19,'delete_answer','Can delete answer');
INSERT INTO "auth_permission" VALUES(76,19,'view_answer','Can view answer');
INSERT INTO "auth_permission" VALUES(77,20,'add_flag','Can add flag');
INSERT INTO "auth_permission" VALUES(78,20,'change_flag','Can change flag');
INSERT INTO "auth_permission" VALUES(79,20,'delete_flag','Can delete flag');
INSERT INTO "auth_permission" VALUES(80,20,'view_flag','Can view flag');
INSERT INTO "auth_permission" VALUES(81,21,'add_opening','Can add opening');
INSERT INTO "auth_permission" VALUES(82,21,'change_opening','Can change opening');
INSERT INTO "auth_permission" VALUES(83,21,'delete_opening','Can delete opening');
INSERT INTO "auth_permission" VALUES(84,21,'view_opening','Can view opening');
INSERT INTO "auth_permission" VALUES(85,22,'add_question','Can add question');
INSERT INTO "auth_permission" VALUES(86,22,'change_question','Can change question');
INSERT INTO "auth_permission" VALUES(87,22,'delete_question','Can delete question');
INSERT INTO "auth_permission" VALUES(88,22,'view_question','Can view question');
INSERT INTO "auth_permission" VALUES(89,23,'add_quiz','Can add quiz');
INSERT INTO "auth_permission" VALUES(90,23,'change_quiz','Can change quiz');
INSERT INTO "auth_permission" VALUES(91,23,'delete_quiz','Can delete quiz');
INSERT INTO "auth_permission" VALUES(92,23,'view_quiz','Can view quiz');
INSERT INTO "auth_permission" VALUES(93,24,'add_delivery','Can add delivery');
INSERT INTO "auth_permission" VALUES(94,24,'change_delivery','Can change delivery');
INSERT INTO "auth_permission" VALUES(95,24,'delete_delivery','Can delete delivery');
INSERT INTO "auth_permission" VALUES(96,24,'view_delivery','Can view delivery');
INSERT INTO "auth_permission" VALUES(97,25,'add_version','Can add version');
INSERT INTO "auth_permission" VALUES(98,25,'change_version','Can change version');
INSERT INTO "auth_permission" VALUES(99,25,'delete_version','Can delete version');
INSERT INTO "auth_permission" VALUES(100,25,'view_version','Can view version');
INSERT INTO "auth_permission" VALUES(101,26,'add_score','Can add score');
INSERT INTO "auth_permission" VALUES(102,26,'change_score','Can change score');
INSERT INTO "auth_permission" VALUES(103,26,'delete_score','Can delete score');
INSERT INTO "auth_permission" VALUES(104,26,'view_score','Can view score');
INSERT INTO "auth_permission" VALUES(105,27,'add_review','Can add review');
INSERT INTO "auth_permission" VALUES(106,27,'change_review','Can change review');
INSERT INTO "auth_permission" VALUES(107,27,'delete_review','Can delete review');
INSERT INTO "auth_permission" VALUES(108,27,'view_review','Can view review');
INSERT INTO "auth_permission" VALUES(109,28,'add_quizitem','Can add quiz item');
INSERT INTO "auth_permission" VALUES(110,28,'change_quizitem','Can change quiz item');
INSERT INTO "auth_permission" VALUES(111,28,'delete_quizitem','Can delete quiz item');
INSERT INTO "auth_permission" VALUES(112,28,'view_quizitem','Can view quiz item');
INSERT INTO "auth_permission" VALUES(113,29,'add_job','Can add job');
INSERT INTO "auth_permission" VALUES(114,29,'change_job','Can change job');
INSERT INTO "auth_permission" VALUES(115,29,'delete_job','Can delete job');
INSERT INTO "auth_permission" VALUES(116,29,'view_job','Can view job');
INSERT INTO "auth_permission" VALUES(117,30,'add_work','Can add work');
INSERT INTO "auth_permission" VALUES(118,30,'change_work','Can change work');
INSERT INTO "auth_permission" VALUES(119,30,'delete_work','Can delete work');
INSERT INTO "auth_permission" VALUES(120,30,'view_work','Can view work');
INSERT INTO "auth_permission" VALUES(121,31,'add_course','Can add course');
INSERT INTO "auth_permission" VALUES(122,31,'change_course','Can change course');
INSERT INTO "auth_permission" VALUES(123,31,'delete_course','Can delete course');
INSERT INTO "auth_permission" VALUES(124,31,'view_course','Can view course');
INSERT INTO "auth_permission" VALUES(125,32,'add_concept','Can add concept');
INSERT INTO "auth_permission" VALUES(126,32,'change_concept','Can change concept');
INSERT INTO "auth_permission" VALUES(127,32,'delete_concept','Can delete concept');
INSERT INTO "auth_permission" VALUES(128,32,'view_concept','Can view concept');
INSERT INTO "auth_permission" VALUES(129,33,'add_courseclass','Can add class');
INSERT INTO "auth_permission" VALUES(130,33,'change_courseclass','Can change class');
INSERT INTO "auth_permission" VALUES(131,33,'delete_courseclass','Can delete class');
INSERT INTO "auth_permission" VALUES(132,33,'view_courseclass','Can view class');
INSERT INTO "auth_permission" VALUES(133,34,'add_import','Can add import');
INSERT INTO "auth_permission" VALUES(134,34,'change_import','Can change import');
INSERT INTO "auth_permission" VALUES(135,34,'delete_import','Can delete import');
INSERT INTO "auth_permission" VALUES(136,34,'view_import','Can view import');
INSERT INTO "auth_permission" VALUES(137,35,'add_invitation','Can add invitation');
INSERT INTO "auth_permission" VALUES(138,35,'change_invitation','Can change invitation');
INSERT INTO "auth_permission" VALUES(139,35,'delete_invitation','Can delete invitation');
INSERT INTO "auth_permission" VALUES(140,35,'view_invitation','Can view invitation');
INSERT INTO "auth_permission" VALUES(141,36,'add_objective','Can add objective');
INSERT INTO "auth_permission" VALUES(142,36,'change_objective','Can change objective');
INSERT INTO "auth_permission" VALUES(143,36,'delete_objective','Can delete objective');
INSERT INTO "auth_permission" VALUES(144,36,'view_objective','Can view objective');
INSERT INTO "auth_permission" VALUES(145,37,'add_ownquestion','Can add own question');
INSERT INTO "auth_permission" VALUES(146,37,'change_ownquestion','Can change own question');
INSERT INTO "auth_permission" VALUES(147,37,'delete_ownquestion','Can delete own question');
INSERT INTO "auth_permission" VALUES(148,37,'view_ownquestion','Can view own question');
INSERT INTO "auth_permission" VALUES(149,38,'add_passage','Can add passage');
INSERT INTO "auth_permission" VALUES(150,38,'change_passage','Can change passage');
INSERT INTO "auth_permission" VALUES(151,38,'delete_passage','Can delete passage');
INSERT INTO "auth_permission" VALUES(152,38,'view_passage','Can view passage');
INSERT INTO "auth_permission" VALUES(153,39,'add_placement','Can add placement');
INSERT INTO "auth_permission" VALUES(154,39,'change_placement','Can change placement');
INSERT INTO "auth_permission" VALUES(155,39,'delete_placement','Can delete placement');
INSERT INTO "auth_permission" VALUES(156,39,'view_placement','Can view placement');
INSERT INTO "auth_permission" VALUES(157,40,'add_section','Can add section');
INSERT INTO "auth_permission" VALUES(158,40,'change_section','Can change section');
INSERT INTO "auth_permission" VALUES(159,40,'delete_section','Can delete section');
INSERT INTO "auth_permission" VALUES(160,40,'view_section','Can view section');
INSERT INTO "auth_permission" VALUES(161,41,'add_sectionchoice','Can add section choice');
INSERT INTO "auth_permission" VALUES(162,41,'change_sectionchoice','Can change section choice');
INSERT INTO "auth_permission" VALUES(163,41,'delete_sectionchoice','Can delete section choice');
INSERT INTO "auth_permission" VALUES(164,41,'view_sectionchoice','Can view section choice');
INSERT INTO "auth_permission" VALUES(165,42,'add_upload','Can add upload');
INSERT INTO "auth_permission" VALUES(166,42,'change_upload','Can change upload');
INSERT INTO "auth_permission" VALUES(167,42,'delete_upload','Can delete upload');
INSERT INTO "auth_permission" VALUES(168,42,'view_upload','Can view upload');
INSERT INTO "auth_permission" VALUES(169,43,'add_membership','Can add member');
INSERT INTO "auth_permission" VALUES(170,43,'change_membership','Can change member');
INSERT INTO "auth_permission" VALUES(171,43,'delete_membership','Can delete member');
INSERT INTO "auth_permission" VALUES(172,43,'view_membership','Can view member');
INSERT INTO "auth_permission" VALUES(173,44,'add_signinattempt','Can add sign in attempt');
INSERT INTO "auth_permission" VALUES(174,44,'change_signinattempt','Can change sign in attempt');
INSERT INTO "auth_permission" VALUES(175,44,'delete_signinattempt','Can delete sign in attempt');
INSERT INTO "auth_permission" VALUES(176,44,'view_signinattempt','Can view sign in attempt');
INSERT INTO "auth_permission" VALUES(177,45,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(178,45,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(179,45,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(180,45,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(181,46,'add_apitoken','Can add api token');
INSERT INTO "auth_permission" VALUES(182,46,'change_apitoken','Can change api token');
INSERT INTO "auth_permission" VALUES(183,46,'delete_apitoken','Can delete api token');
INSERT INTO "auth_permission" VALUES(184,46,'view_apitoken','Can view api token');
INSERT INTO "auth_permission" VALUES(185,47,'add_signinlink','Can add sign in link');
INSERT INTO "auth_permission" VALUES(186,47,'change_signinlink','Can change sign in link');
INSERT INTO "auth_permission" VALUES(187,47,'delete_signinlink','Can delete sign in link');
INSERT INTO "auth_permission" VALUES(188,47,'view_signinlink','Can view sign in link');
INSERT INTO "auth_permission" VALUES(189,48,'add_logentry','Can add log entry');
INSERT INTO "auth_permission" VALUES(190,48,'change_logentry','Can change log entry');
INSERT INTO "auth_permission" VALUES(191,48,'delete_logentry','Can delete log entry');
INSERT INTO "auth_permission" VALUES(192,48,'view_logentry','Can view log entry');
INSERT INTO "auth_permission" VALUES(193,49,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(194,49,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(195,49,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(196,49,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(197,50,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(198,50,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(199,50,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(200,50,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(201,51,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(202,51,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(203,51,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(204,51,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(205,52,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(206,52,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(207,52,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(208,52,'view_session','Can view session');
CREATE TABLE "bank_delivery" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "destination" varchar(100) NOT NULL, "label" text NOT NULL, "title" varchar(255) NOT NULL, "versions" text NOT NULL CHECK ((JSON_VALID("versions") OR "versions" IS NULL)), "sent_at" datetime NOT NULL, "sent_by_id" bigint NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "quiz_id" char(32) NOT NULL REFERENCES "bank_quiz" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_delivery_per_place" UNIQUE ("quiz_id", "destination"));
INSERT INTO "bank_delivery" VALUES(1,'canvas:d5721af4-e933-4f1b-8183-8a5fa2263d92','Canvas: Science 101','Week 1','[5, 2, 3, 4]','2027-01-02 13:26:43.048191',2,'b738126019e24f2880c6421b8d2b4494');
CREATE TABLE "bank_question" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uuid" char(32) NOT NULL UNIQUE, "origin" varchar(16) NOT NULL, "job_id" char(32) NULL, "status" varchar(16) NOT NULL, "section" text NOT NULL, "path" text NOT NULL CHECK ((JSON_VALID("path") OR "path" IS NULL)), "quote" text NOT NULL, "confirmed_for" varchar(64) NOT NULL, "objective" text NOT NULL, "rank" real NOT NULL, "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "passage_id" bigint NULL REFERENCES "courses_passage" ("id") DEFERRABLE INITIALLY DEFERRED, "approved_id" bigint NULL UNIQUE REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, "latest_id" bigint NULL UNIQUE REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "bank_question" VALUES(1,'43ddfa89787f4d73882493d6260b38fa','generated',NULL,'approved','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of atoms','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94','atoms-objective',0.8,'2027-01-02 13:26:41.502647','25f5141e47fa43afba8d2cf64c081a83',1,5,5);
INSERT INTO "bank_question" VALUES(2,'6851c87dd55449978720ae0351db5ce2','generated',NULL,'approved','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of atoms','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94','atoms-objective',0.8,'2027-01-02 13:26:41.552779','25f5141e47fa43afba8d2cf64c081a83',1,2,2);
INSERT INTO "bank_question" VALUES(3,'253bdaafe23d43e2a724c961428871f2','generated',NULL,'approved','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of atoms','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94','atoms-objective',0.8,'2027-01-02 13:26:41.596529','25f5141e47fa43afba8d2cf64c081a83',1,3,3);
INSERT INTO "bank_question" VALUES(4,'72a17f62a24e4cd8bc83ff3fbd85895f','generated',NULL,'approved','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of atoms','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94','atoms-objective',0.8,'2027-01-02 13:26:41.630872','25f5141e47fa43afba8d2cf64c081a83',1,4,4);
INSERT INTO "bank_question" VALUES(5,'1eb3b1c87e0a402aae2308edc9872254','generated',NULL,'rejected','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of atoms','','atoms-objective',0.8,'2027-01-02 13:26:41.711883','25f5141e47fa43afba8d2cf64c081a83',1,NULL,6);
INSERT INTO "bank_question" VALUES(6,'4136a78b60c142c0a309d370c240a682','written',NULL,'waiting','atoms','["Physical Science", "Matter", "Atoms and Substances"]','','','atoms-objective',-1.0,'2027-01-02 13:26:41.741881','25f5141e47fa43afba8d2cf64c081a83',NULL,NULL,7);
INSERT INTO "bank_question" VALUES(7,'1498bb0170464702a00204a63cbe227a','generated','ab00aa3fc64b4401a53b2b243c7945a6','waiting','atoms','["Physical Science", "Matter", "Atoms and Substances"]','All ordinary matter is made of','','',0.8,'2027-01-02 13:26:43.256735','25f5141e47fa43afba8d2cf64c081a83',1,NULL,8);
CREATE TABLE "bank_quiz" ("id" char(32) NOT NULL PRIMARY KEY, "title" varchar(255) NOT NULL, "module" text NOT NULL, "left_out" text NOT NULL CHECK ((JSON_VALID("left_out") OR "left_out" IS NULL)), "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "bank_quiz" VALUES('b738126019e24f2880c6421b8d2b4494','Week 1','','[]','2027-01-02 13:26:41.668187','25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "bank_quizitem" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "question_id" bigint NOT NULL REFERENCES "bank_question" ("id") DEFERRABLE INITIALLY DEFERRED, "quiz_id" char(32) NOT NULL REFERENCES "bank_quiz" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "once_in_a_quiz" UNIQUE ("quiz_id", "question_id"));
INSERT INTO "bank_quizitem" VALUES(1,0,1,'b738126019e24f2880c6421b8d2b4494',5);
INSERT INTO "bank_quizitem" VALUES(2,1,2,'b738126019e24f2880c6421b8d2b4494',2);
INSERT INTO "bank_quizitem" VALUES(3,2,3,'b738126019e24f2880c6421b8d2b4494',3);
INSERT INTO "bank_quizitem" VALUES(4,3,4,'b738126019e24f2880c6421b8d2b4494',4);
CREATE TABLE "bank_review" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "decision" varchar(16) NOT NULL, "reason" text NOT NULL, "batch" char(32) NOT NULL, "created_at" datetime NOT NULL, "undone_at" datetime NULL, "status_before" varchar(16) NOT NULL, "confirmed_before" varchar(64) NOT NULL, "question_id" bigint NOT NULL REFERENCES "bank_question" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "approved_before_id" bigint NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, "latest_before_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "bank_review" VALUES(1,'approve','','15c962c5e4ac434192ab4ea3ea4c6cdb','2027-01-02 13:26:41.530948',NULL,'waiting','',1,1,NULL,1,1);
INSERT INTO "bank_review" VALUES(2,'approve','','7f8a6f6e7bb24635a0806f23d790a365','2027-01-02 13:26:41.576209',NULL,'waiting','',2,1,NULL,2,2);
INSERT INTO "bank_review" VALUES(3,'approve','','577d25015dd842a99a3765a9a2ff6612','2027-01-02 13:26:41.621684',NULL,'waiting','',3,1,NULL,3,3);
INSERT INTO "bank_review" VALUES(4,'approve','','096b1f89a3354a4e80c973de44cb73d5','2027-01-02 13:26:41.651523',NULL,'waiting','',4,1,NULL,4,4);
INSERT INTO "bank_review" VALUES(5,'edit','','4e77734d5c954382839a1d600273fd91','2027-01-02 13:26:41.695243',NULL,'approved','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94',1,1,1,1,5);
INSERT INTO "bank_review" VALUES(6,'approve','','4e77734d5c954382839a1d600273fd91','2027-01-02 13:26:41.697138',NULL,'waiting','54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94',1,1,1,5,5);
INSERT INTO "bank_review" VALUES(7,'reject','Too easy','529fd524d3754904aba8e442ced5ae0d','2027-01-02 13:26:41.733110',NULL,'waiting','',5,2,NULL,6,6);
CREATE TABLE "bank_score" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "scorer" varchar(32) NOT NULL, "value" real NOT NULL, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_score_per_scorer" UNIQUE ("version_id", "scorer"));
INSERT INTO "bank_score" VALUES(1,'quality',0.8,1);
INSERT INTO "bank_score" VALUES(2,'soundness',0.9,1);
INSERT INTO "bank_score" VALUES(3,'information',0.4,1);
INSERT INTO "bank_score" VALUES(4,'key',0.95,1);
INSERT INTO "bank_score" VALUES(5,'quality',0.8,2);
INSERT INTO "bank_score" VALUES(6,'soundness',0.9,2);
INSERT INTO "bank_score" VALUES(7,'information',0.4,2);
INSERT INTO "bank_score" VALUES(8,'key',0.95,2);
INSERT INTO "bank_score" VALUES(9,'quality',0.8,3);
INSERT INTO "bank_score" VALUES(10,'soundness',0.9,3);
INSERT INTO "bank_score" VALUES(11,'information',0.4,3);
INSERT INTO "bank_score" VALUES(12,'key',0.95,3);
INSERT INTO "bank_score" VALUES(13,'quality',0.8,4);
INSERT INTO "bank_score" VALUES(14,'soundness',0.9,4);
INSERT INTO "bank_score" VALUES(15,'information',0.4,4);
INSERT INTO "bank_score" VALUES(16,'key',0.95,4);
INSERT INTO "bank_score" VALUES(17,'quality',0.8,6);
INSERT INTO "bank_score" VALUES(18,'soundness',0.9,6);
INSERT INTO "bank_score" VALUES(19,'information',0.4,6);
INSERT INTO "bank_score" VALUES(20,'key',0.95,6);
INSERT INTO "bank_score" VALUES(21,'quality',0.8,8);
CREATE TABLE "bank_version" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "created_at" datetime NOT NULL, "kind" varchar(16) NOT NULL, "level" varchar(16) NOT NULL, "method" varchar(32) NOT NULL, "flaws" text NOT NULL CHECK ((JSON_VALID("flaws") OR "flaws" IS NULL)), "fingerprint" varchar(64) NOT NULL, "search_text" text NOT NULL, "stem" text NOT NULL, "answer" text NOT NULL, "accepted" text NOT NULL CHECK ((JSON_VALID("accepted") OR "accepted" IS NULL)), "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "pairs" text NOT NULL CHECK ((JSON_VALID("pairs") OR "pairs" IS NULL)), "explanation" text NOT NULL, "objective" text NOT NULL, "recipe" text NULL CHECK ((JSON_VALID("recipe") OR "recipe" IS NULL)), "author_id" bigint NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "question_id" bigint NOT NULL REFERENCES "bank_question" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_version_per_number" UNIQUE ("question_id", "number"));
INSERT INTO "bank_version" VALUES(1,1,'2027-01-02 13:26:41.503070','choice','remember','grounded','[]','c914a93c5b307be53c9048a092b3eb136936ca224c458a3bf33acf81fd70a1de','which organelle makes most of the atp in cell 1?
mitochondrion
ribosome
ribosomes build proteins.
mitochondrion
yes.
lysosome
lysosomes digest waste.
centrosome
centrosomes organise microtubules.
respiration takes place in the mitochondria.','Which organelle makes most of the ATP in cell 1?','Mitochondrion','[]','[{"text": "Ribosome", "correct": false, "feedback": "Ribosomes build proteins.", "id": "d59bdff7"}, {"text": "Mitochondrion", "correct": true, "feedback": "Yes.", "id": "0c178025"}, {"text": "Lysosome", "correct": false, "feedback": "Lysosomes digest waste.", "id": "f764ff0a"}, {"text": "Centrosome", "correct": false, "feedback": "Centrosomes organise microtubules.", "id": "9b0da6cf"}]','[]','Respiration takes place in the mitochondria.','atoms-objective','{"model": "test/model", "commit": "0000000000000000000000000000000000000000", "prompts": "1", "seed": 0}',NULL,1);
INSERT INTO "bank_version" VALUES(2,1,'2027-01-02 13:26:41.552960','cloze','remember','grounded','[]','5edd99a2d70b05e30f9cefcacbd913ba045a5e3ff5cf9e587d21f96ec387ab06','in cell 2, mitochondria make most of the _____.
atp
adenosine triphosphate
respiration takes place in the mitochondria.','In cell 2, mitochondria make most of the _____.','ATP','["adenosine triphosphate"]','[]','[]','Respiration takes place in the mitochondria.','atoms-objective','{"model": "test/model", "commit": "0000000000000000000000000000000000000000", "prompts": "1", "seed": 0}',NULL,2);
INSERT INTO "bank_version" VALUES(3,1,'2027-01-02 13:26:41.596707','matching','remember','grounded','[]','40a790eddf58ef63b4307fec0b2bacae87be943b4f526f7664a5a0375a1b38d2','match each organelle of cell 3 to its job.

mitochondrion
makes atp
ribosome
builds proteins
lysosome
digests
respiration takes place in the mitochondria.','Match each organelle of cell 3 to its job.','','[]','[]','[["Mitochondrion", "Makes ATP"], ["Ribosome", "Builds proteins"], ["Lysosome", "Digests"]]','Respiration takes place in the mitochondria.','atoms-objective','{"model": "test/model", "commit": "0000000000000000000000000000000000000000", "prompts": "1", "seed": 0}',NULL,3);
INSERT INTO "bank_version" VALUES(4,1,'2027-01-02 13:26:41.631048','open','remember','grounded','[]','0ede4d23b1abbb358eca30d0f210e3f8f922d481cb2221e5e4fb367c89a0e09c','why does muscle cell 4 need many mitochondria?
contracting uses a great deal of atp, which mitochondria make.
respiration takes place in the mitochondria.','Why does muscle cell 4 need many mitochondria?','Contracting uses a great deal of ATP, which mitochondria make.','[]','[]','[]','Respiration takes place in the mitochondria.','atoms-objective','{"model": "test/model", "commit": "0000000000000000000000000000000000000000", "prompts": "1", "seed": 0}',NULL,4);
INSERT INTO "bank_version" VALUES(5,2,'2027-01-02 13:26:41.695011','choice','remember','grounded','[]','ef74636bcda7864f624a9d3112b4eb40dbb7fdf29b9e03c3c5aa02329cd9771c','which organelle makes most atp — ≈ 90%, or \(\frac{9}{10}\)? 🧬
mitochondrion
ribosome
ribosomes build proteins.
mitochondrion
yes.
lysosome
lysosomes digest waste.
centrosome
centrosomes organise microtubules.
respiration takes place in the mitochondria.','Which organelle makes most ATP — ≈ 90%, or \(\frac{9}{10}\)? 🧬','Mitochondrion','[]','[{"text": "Ribosome", "correct": false, "feedback": "Ribosomes build proteins.", "id": "d59bdff7"}, {"text": "Mitochondrion", "correct": true, "feedback": "Yes.", "id": "0c178025"}, {"text": "Lysosome", "correct": false, "feedback": "Lysosomes digest waste.", "id": "f764ff0a"}, {"text": "Centrosome", "correct": false, "feedback": "Centrosomes organise microtubules.", "id": "9b0da6cf"}]','[]','Respiration takes place in the mitochondria.','atoms-objective',NULL,1,1);
INSERT INTO "bank_version" VALUES(6,1,'2027-01-02 13:26:41.712109','choice','remember','grounded','[]','277b305f9b5d8d962218f8b571740c9eeb9e26b4f1b9a6821e2e2617d69f9239','which organelle makes most of the atp in cell 5?
mitochondrion
ribosome
ribosomes build proteins.
mitochondrion
yes.
lysosome
lysosomes digest waste.
centrosome
centrosomes organise microtubules.
respiration takes place in the mitochondria.','Which organelle makes most of the ATP in cell 5?','Mitochondrion','[]','[{"text": "Ribosome", "correct": false, "feedback": "Ribosomes build proteins.", "id": "8b2bb031"}, {"text": "Mitochondrion", "correct": true, "feedback": "Yes.", "id": "250febfd"}, {"text": "Lysosome", "correct": false, "feedback": "Lysosomes digest waste.", "id": "0456d86a"}, {"text": "Centrosome", "correct": false, "feedback": "Centrosomes organise microtubules.", "id": "6cc05279"}]','[]','Respiration takes place in the mitochondria.','atoms-objective','{"model": "test/model", "commit": "0000000000000000000000000000000000000000", "prompts": "1", "seed": 0}',NULL,5);
INSERT INTO "bank_version" VALUES(7,1,'2027-01-02 13:26:41.742082','open','remember','written','[]','da8981c314930a7a51bf12eb5eb85a23265fd020152d77b8ac5f59add25a8ae8','why does muscle cell 6 need many mitochondria?
contracting uses a great deal of atp, which mitochondria make.
respiration takes place in the mitochondria.','Why does muscle cell 6 need many mitochondria?','Contracting uses a great deal of ATP, which mitochondria make.','[]','[]','[]','Respiration takes place in the mitochondria.','atoms-objective',NULL,2,6);
INSERT INTO "bank_version" VALUES(8,1,'2027-01-02 13:26:43.257041','choice','','grounded','[]','f2531a2bb549e01db422d9bd58d33b58e462efc54ca95124d6c62767424f6581','where does the course say “all ordinary matter is made of”?
atoms and substances
atoms and substances

in the index

nowhere

','Where does the course say “All ordinary matter is made of”?','Atoms and Substances','[]','[{"text": "Atoms and Substances", "correct": true, "feedback": "", "id": "225b2291"}, {"text": "In the index", "correct": false, "feedback": "", "id": "0e487fa9"}, {"text": "Nowhere", "correct": false, "feedback": "", "id": "b286adfe"}]','[]','','',NULL,NULL,7);
CREATE TABLE "canvas_apikey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL, "url" varchar(255) NOT NULL, "client_id" varchar(255) NOT NULL, "secret" text NOT NULL, "new_quizzes" bool NOT NULL, "allow_private_addresses" bool NOT NULL, "registration_id" bigint NULL REFERENCES "lti_registration" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "canvas_apikey" VALUES(1,'Example College Canvas','http://localhost:37639','170000000000042','gAAAAABrOPsSA2-0Gqz2LGqvNPMptwXlFCHEbiu0ARSqDwBjU4jrUZSZOs3L8NCe27rtLbKJwpFu1uLHIq-zve8gMqnIcI5q0kLm2sRwUnpFv8J-lD8MvMQ09AcPX8sk2f7Ib4ezPvV2',1,1,NULL);
CREATE TABLE "canvas_canvascourse" ("id" char(32) NOT NULL PRIMARY KEY, "remote_id" bigint unsigned NOT NULL CHECK ("remote_id" >= 0), "name" text NOT NULL, "was_picked" bool NOT NULL, "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "key_id" bigint NOT NULL REFERENCES "canvas_apikey" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_link_per_canvas_course" UNIQUE ("course_id", "key_id", "remote_id"));
INSERT INTO "canvas_canvascourse" VALUES('d5721af4e9334f1b81838a5fa2263d92',1002,'Science 101',1,'2027-01-02 13:26:42.403883','25f5141e47fa43afba8d2cf64c081a83',1);
CREATE TABLE "canvas_grant" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "access_token" text NOT NULL, "refresh_token" text NOT NULL, "key_id" bigint NOT NULL REFERENCES "canvas_apikey" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_grant_per_key" UNIQUE ("key_id", "user_id"));
INSERT INTO "canvas_grant" VALUES(1,'gAAAAABrOPsSM3VCj_tmB1CQJOSOcX3w2VPuM2Xm-tz3HqdTFn7XF8J4Rg3SeH8tMnoFQJQ6G1ajc8-AVQ4NZ6TCAypTxrCEQ5B49aym3nQiDZBGsnQ4wiH4Cwqh3sH249ZNVh4gZBPg','gAAAAABrOPsSXeiwuzbiMgm2F2vuEy2FP0VAh6Ir47uGcbUcjL7RGctvH095wNRc0Rbxud25j-TEi4JQ_MWNfzBvwGeyd_fHeMLRYF1UX5VAsp3w0ilKGmaQtt5iZqldX9DttkS-evu6',1,2);
CREATE TABLE "canvas_pushedquiz" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "engine" varchar(10) NOT NULL, "remote_id" bigint unsigned NULL CHECK ("remote_id" >= 0), "retired" text NOT NULL CHECK ((JSON_VALID("retired") OR "retired" IS NULL)), "title" text NOT NULL, "items" text NOT NULL CHECK ((JSON_VALID("items") OR "items" IS NULL)), "order" text NULL CHECK ((JSON_VALID("order") OR "order" IS NULL)), "history" text NOT NULL CHECK ((JSON_VALID("history") OR "history" IS NULL)), "owes_graded" bool NULL, "owes_module" bigint unsigned NULL CHECK ("owes_module" >= 0), "owes_publishing" bool NOT NULL, "needs_save" bool NOT NULL, "canvas_course_id" char(32) NOT NULL REFERENCES "canvas_canvascourse" ("id") DEFERRABLE INITIALLY DEFERRED, "quiz_id" char(32) NOT NULL REFERENCES "bank_quiz" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_copy_per_course" UNIQUE ("quiz_id", "canvas_course_id"));
INSERT INTO "canvas_pushedquiz" VALUES(1,'classic',1003,'[]','Week 1','{"QG 43ddfa89-787f-4d73-8824-93d6260b38fa": {"id": 1008, "digest": "703e87d496bf9efd"}, "QG 6851c87d-d554-4997-8720-ae0351db5ce2": {"id": 1011, "digest": "0e008619f04a3e02"}, "QG 253bdaaf-e23d-43e2-a724-c961428871f2": {"id": 1015, "digest": "5705b6a0a89e0536"}, "QG 72a17f62-a24e-4cd8-bc83-ff3fbd85895f": {"id": 1016, "digest": "f9291c00c042a9f9"}}','["QG 43ddfa89-787f-4d73-8824-93d6260b38fa", "QG 6851c87d-d554-4997-8720-ae0351db5ce2", "QG 253bdaaf-e23d-43e2-a724-c961428871f2", "QG 72a17f62-a24e-4cd8-bc83-ff3fbd85895f"]','["052d00752713c3aa", "0e008619f04a3e02", "5705b6a0a89e0536", "5daff1e1938e0f0b", "703e87d496bf9efd", "f9291c00c042a9f9"]',NULL,NULL,0,0,'d5721af4e9334f1b81838a5fa2263d92','b738126019e24f2880c6421b8d2b4494');
CREATE TABLE "courses_concept" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "text" text NOT NULL, "score" real NOT NULL, "sections" text NOT NULL CHECK ((JSON_VALID("sections") OR "sections" IS NULL)), "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_concept" VALUES(1,'mitochondrion',1.0,'[]','25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "courses_course" ("id" char(32) NOT NULL PRIMARY KEY, "title" varchar(255) NOT NULL, "use_unpublished" bool NULL, "created_at" datetime NOT NULL, "current_import_id" bigint NULL UNIQUE REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_course" VALUES('25f5141e47fa43afba8d2cf64c081a83','Biology',NULL,'2027-01-02 13:26:39.574595',1);
CREATE TABLE "courses_courseclass" ("id" char(32) NOT NULL PRIMARY KEY, "title" varchar(255) NOT NULL, "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_courseclass" VALUES('767d77449a154af6989fb0eb36ab55aa','Biology','2027-01-02 13:26:39.575341','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_courseclass" VALUES('f61ad6a9dfc04a21baf6dd68c9bea98c','Evening','2027-01-02 13:26:42.242143','25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "courses_import" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "format" varchar(32) NOT NULL, "skipped" text NOT NULL CHECK ((JSON_VALID("skipped") OR "skipped" IS NULL)), "changes" text NOT NULL CHECK ((JSON_VALID("changes") OR "changes" IS NULL)), "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_import" VALUES(1,'oli','[]','{"first": true, "added": ["Physical Science / Matter / Atoms and Substances", "Physical Science / Matter / States of Matter", "Physical Science / Energy / Forms of Energy", "Physical Science / Energy / Heat and How It Travels", "Life Science / Cells / Inside a Cell", "Life Science / Cells / Crossing the Cell Membrane", "Life Science / Ecosystems / Living Together", "Life Science / Ecosystems / How Populations Grow"], "changed": [], "removed": [], "new_passages": ["accc9fda8db8ac797c85999352ec0ab10eec6884939fea05cf73fdc50209b430", "e1102554785d731f8bf604289d349a7d5ed3e8a2f1855292388be2a9293b844b", "f5d7e0d6354d2bbaf6173a603c4477104564fa42d39010a79c4818be983a8132", "1426173fac2acbee7561e0dd6f960fd53dab0b8d7883d713a6d111a1f991f34d", "f29442ec477c7e5393678d4c053bb77d39d316a54b5750a5ca36999681a6efc8", "8ea500cd44a5d68272b1e230fa26b489c0bebc33dbb4b98f1c1f914ab8fc82ab", "d8ef558af083da27aa091ea720747bdaeee8f99844808642a653dec125007334", "44356545f557dda1ff0e6ccf8a2e38fbf4761b617753fca4eabe50b666cb84a6", "7eab973ba667c6a35ed3a74f51686edcb67f5b3cba805a3f9ae49da17dadd9a4", "13f04de7613016f43878ff1cb63200d113009d67ffd569465dabd4327eb998f7", "0f19ebff2f6d31530f88640830e82d61105aa465434bba5cdbef93cf75b9f414", "ae6cf59ec7ae1bec97069a62724f9ce60e04ed44ae1b719f8a08cf1b810e67cd", "4fccfecf84b046b03c2ab771f63b4a5a42dbc9d6aba306f159f7952e556f70a5", "8f6c708be2a952a43f064c392d20c8d787fd1019212b5e17a2705f55a09f51ac", "d46318e017150845507c4c6e98258e2d258e81fd501e85a2139c0db29c41bf09", "e64dc045f138f5d0c442c0617c73cab33a46c233789a659b8453efa5e8b5e7ea"]}','2027-01-02 13:26:41.215256','25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "courses_invitation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(16) NOT NULL, "note" varchar(255) NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "expires_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "created_by_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_invitation" VALUES(1,'assistant','For the lab','9d92f8e10ab902c8096110a1709fd3d7d42b18e54a4d0b5d1b8a6feaf98b7a97','2027-01-16 13:26:40.809352','25f5141e47fa43afba8d2cf64c081a83',2);
CREATE TABLE "courses_membership" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(16) NOT NULL, "from_launch" bool NOT NULL, "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "course_class_id" char(32) NULL REFERENCES "courses_courseclass" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_role_in_a_class" UNIQUE ("user_id", "course_class_id", "from_launch"), CONSTRAINT "students_and_launches_have_a_class" CHECK (("course_class_id" IS NOT NULL OR (NOT "from_launch" AND NOT ("role" = 'student')))));
INSERT INTO "courses_membership" VALUES(1,'instructor',1,'2027-01-02 13:26:39.586317','25f5141e47fa43afba8d2cf64c081a83','767d77449a154af6989fb0eb36ab55aa',1);
INSERT INTO "courses_membership" VALUES(2,'instructor',0,'2027-01-02 13:26:40.809099','25f5141e47fa43afba8d2cf64c081a83',NULL,2);
INSERT INTO "courses_membership" VALUES(3,'student',1,'2027-01-02 13:26:41.979579','25f5141e47fa43afba8d2cf64c081a83','767d77449a154af6989fb0eb36ab55aa',3);
INSERT INTO "courses_membership" VALUES(4,'student',0,'2027-01-02 13:26:42.279062','25f5141e47fa43afba8d2cf64c081a83','f61ad6a9dfc04a21baf6dd68c9bea98c',4);
CREATE TABLE "courses_objective" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "key" text NOT NULL, "text" text NOT NULL, "skills" text NOT NULL CHECK ((JSON_VALID("skills") OR "skills" IS NULL)), "module" text NOT NULL, "added_to_id" char(32) NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "snapshot_id" bigint NULL REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_objective" VALUES(1,0,'atoms-objective','Describe the parts of an atom, and tell elements, compounds and mixtures apart.','[{"id": "atoms-skill-1", "text": "Identify protons, neutrons and electrons."}, {"id": "atoms-skill-2", "text": "Classify a substance as an element, a compound or a mixture."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(2,1,'states-objective','Explain the states of matter, and the changes between them, in terms of particles.','[{"id": "states-skill-1", "text": "Compare solids, liquids, gases and plasmas."}, {"id": "states-skill-2", "text": "Name a change of state from a description."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(3,2,'energy-forms-objective','Identify forms of energy, and apply the law of conservation of energy.','[{"id": "energy-forms-skill-1", "text": "Identify the form of energy in an everyday situation."}, {"id": "energy-forms-skill-2", "text": "Predict how kinetic energy changes with mass and speed."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(4,3,'heat-objective','Explain how heat is transferred, and how materials respond to it.','[{"id": "heat-skill-1", "text": "Tell conduction, convection and radiation apart."}, {"id": "heat-skill-2", "text": "Distinguish heat from temperature."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(5,4,'organelles-objective','Relate the structures of a cell to their functions.','[{"id": "organelles-skill-1", "text": "Match an organelle to its function."}, {"id": "organelles-skill-2", "text": "Compare bacterial, plant and animal cells."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(6,5,'transport-objective','Predict how substances move into and out of cells.','[{"id": "transport-skill-1", "text": "Tell the kinds of membrane transport apart."}, {"id": "transport-skill-2", "text": "Predict what a solution will do to a cell."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(7,6,'relationships-objective','Classify the roles of organisms in an ecosystem and the relationships between them.','[{"id": "relationships-skill-1", "text": "Identify an organism''s place in a food chain."}, {"id": "relationships-skill-2", "text": "Classify a relationship between two species."}]','',NULL,1);
INSERT INTO "courses_objective" VALUES(8,7,'populations-objective','Explain what makes a population grow and what limits it.','[{"id": "populations-skill-1", "text": "Name the processes that change a population''s size."}, {"id": "populations-skill-2", "text": "Compare exponential and logistic growth."}]','',NULL,1);
CREATE TABLE "courses_ownquestion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "key" text NOT NULL, "fingerprint" varchar(64) NOT NULL, "content" text NOT NULL CHECK ((JSON_VALID("content") OR "content" IS NULL)), "snapshot_id" bigint NOT NULL REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_ownquestion" VALUES(1,0,'energy-forms-check/q1','87d1cc89d819355c497adb800fce972ca77695c80c523faed8a51a78e4eb9780','{"id": "energy-forms-check/q1", "kind": "cloze", "stem": "A 2 kg ball flies at 3 m/s. Its kinetic energy is _____ joules.", "answer": "9", "explanation": "Correct. Half of 2, times 3 squared, is 9.", "objective": "energy-forms-objective", "method": "imported", "source": {"path": ["Physical Science", "Energy", "Forms of Energy"], "section": "energy-forms"}}',1);
INSERT INTO "courses_ownquestion" VALUES(2,1,'organelles-check/q1','438cf2aeed890c20b8b64ef1803e15b80baa79fb042283a23593bdff72b79edb','{"id": "organelles-check/q1", "kind": "matching", "stem": "Match each job with the organelle that does it.", "pairs": [["Packages proteins for delivery", "Golgi apparatus"], ["Digests worn-out cell parts", "lysosome"], ["Makes sugar using light", "chloroplast"]], "objective": "organelles-objective", "method": "imported", "source": {"path": ["Life Science", "Cells", "Inside a Cell"], "section": "organelles"}}',1);
INSERT INTO "courses_ownquestion" VALUES(3,2,'relationships-check/q1','03146826dff89bf405f408b1ed1e53b18c7b570ac10c6db0dab12bfeac41d670','{"id": "relationships-check/q1", "kind": "open", "stem": "Why does a grassland support far fewer foxes than rabbits?", "answer": "Rabbits use up most of the energy that they eat, so little of it reaches the foxes.", "objective": "relationships-objective", "method": "imported", "source": {"path": ["Life Science", "Ecosystems", "Living Together"], "section": "relationships"}}',1);
INSERT INTO "courses_ownquestion" VALUES(4,3,'states-check/q1','fa8958d070a16780f33a728fac2bf03cb3d5388f997d38d322b654ead5104756','{"id": "states-check/q1", "kind": "choice", "stem": "A mirror fogs up during a hot shower. Which change of state causes this?", "answer": "Condensation", "options": [{"text": "Sublimation", "feedback": "Sublimation turns a solid into a gas."}, {"text": "Condensation", "correct": true, "feedback": "Correct. Water vapor cools on the glass and becomes liquid."}, {"text": "Melting", "feedback": "Nothing solid is turning into a liquid."}, {"text": "Vaporization", "feedback": "Vaporization makes the vapor, not the droplets."}], "objective": "states-objective", "method": "imported", "source": {"path": ["Physical Science", "Matter", "States of Matter"], "section": "states"}}',1);
CREATE TABLE "courses_passage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "text" text NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_passage_per_text" UNIQUE ("course_id", "digest"));
INSERT INTO "courses_passage" VALUES(1,'accc9fda8db8ac797c85999352ec0ab10eec6884939fea05cf73fdc50209b430','All ordinary matter is made of atoms. An atom has a tiny, dense nucleus that holds nearly all of its mass. Atoms are built from three kinds of particle, which differ in their electric charge:

- A **proton** is a particle in the nucleus that carries a positive charge.
- A **neutron** is a particle in the nucleus that carries no charge.
- An **electron** is a very light particle that carries a negative charge and moves around the nucleus.

The **atomic number** is the number of protons in an atom, and it decides which element the atom is. The **mass number** is the number of protons and neutrons together. **Isotopes** are atoms of the same element that have different numbers of neutrons. An **ion** is an atom that has become charged by gaining or losing electrons: a sodium atom that loses one electron becomes Na⁺.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(2,'e1102554785d731f8bf604289d349a7d5ed3e8a2f1855292388be2a9293b844b','## Kinds of substance

Chemists sort materials by what they are made of and by how they can be taken apart:

- An **element** is a pure substance made of only one kind of atom, such as gold or oxygen.
- A **compound** is a pure substance made of two or more elements that are chemically bonded in a fixed ratio, such as water, H₂O.
- A **homogeneous mixture** is a blend of substances that has the same composition throughout, such as salt dissolved in water.
- A **heterogeneous mixture** is a blend of substances whose parts stay in separate regions, such as sand stirred into water.

A mixture can be separated by physical means, such as filtering or boiling, because its substances are not bonded to one another. Splitting a compound into its elements takes a chemical reaction.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(3,'f5d7e0d6354d2bbaf6173a603c4477104564fa42d39010a79c4818be983a8132','The state of a substance depends on how fast its particles move and how strongly they attract one another. Four states are common in nature:

- A **solid** keeps both its shape and its volume, because its particles only vibrate about fixed positions.
- A **liquid** keeps its volume but takes the shape of its container, because its particles stay close together while sliding past one another.
- A **gas** spreads out to fill its container, because its neutral particles are far apart and move freely.
- A **plasma** conducts electricity and responds to magnetic fields, because electrons have been stripped from its atoms. Stars are made mostly of plasma.

Gases are easy to compress because there is so much empty space between their particles. Solids and liquids can hardly be compressed at all.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(4,'1426173fac2acbee7561e0dd6f960fd53dab0b8d7883d713a6d111a1f991f34d','## Changes of state

Heating or cooling a substance can move it from one state to another without changing what it is made of. Each change has its own name:

- **Melting** is the change from a solid to a liquid.
- **Freezing** is the change from a liquid to a solid.
- **Vaporization** is the change from a liquid to a gas.
- **Condensation** is the change from a gas to a liquid, as when dew forms on cool grass.
- **Sublimation** is the change from a solid directly to a gas, as when dry ice disappears without leaving a puddle.
- **Deposition** is the change from a gas directly to a solid, as when frost grows on a cold window.

The temperature of a pure substance stays constant while it melts, because the added energy goes into loosening its particles instead of speeding them up.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(5,'f29442ec477c7e5393678d4c053bb77d39d316a54b5750a5ca36999681a6efc8','Energy is the ability to do work, and it is measured in joules. It takes several forms:

- **Kinetic energy** is the energy that an object has because it is moving.
- **Gravitational potential energy** is the energy that an object stores because of its height.
- **Elastic potential energy** is the energy stored in an object that is stretched or squeezed, such as a drawn bow.
- **Chemical energy** is the energy that a substance, such as food or fuel, can release by reacting.
- **Nuclear energy** is the energy released when the nuclei of atoms split or fuse.

The **law of conservation of energy** states that energy is never created or destroyed, only transferred or changed in form. As an apple falls, its gravitational potential energy becomes kinetic energy.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(6,'8ea500cd44a5d68272b1e230fa26b489c0bebc33dbb4b98f1c1f914ab8fc82ab','## Calculating energy

The kinetic energy of an object depends on its mass *m* and its speed *v*:

\(E_{k}=\frac{1}{2}mv^{2}\)

Doubling the mass doubles the kinetic energy. Doubling the speed makes the kinetic energy four times as large, because the speed is squared. That is why a fast car needs a much longer distance to stop than a slow one.

**Work** is the energy transferred when a force moves an object through a distance. **Power** is the rate at which energy is transferred, and it is measured in watts. **Efficiency** is the fraction of the energy supplied to a machine that comes out in a useful form. No real engine is perfectly efficient, because some energy always escapes as heat.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(7,'d8ef558af083da27aa091ea720747bdaeee8f99844808642a653dec125007334','**Temperature** is a measure of the average kinetic energy of the particles in a substance. **Heat** is energy that flows from one object to another because their temperatures differ. Left to itself, heat always flows from the warmer object to the cooler one. Two objects are in **thermal equilibrium** when they have reached the same temperature, so that no net heat flows between them.

Materials differ in how quickly they warm up. **Specific heat capacity** is the energy needed to raise the temperature of one kilogram of a substance by one degree Celsius. Water has a high specific heat capacity, so the sea warms and cools more slowly than the land, and coasts have milder winters than places far inland.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(8,'44356545f557dda1ff0e6ccf8a2e38fbf4761b617753fca4eabe50b666cb84a6','## Ways in which heat travels

Heat leaves a warm object in several ways:

- **Conduction** is the transfer of heat by direct contact, as particles collide with their neighbors. It makes the handle of a metal spoon hot in a pot of soup.
- **Convection** is the transfer of heat by the movement of a liquid or gas. Warm air rises because it is less dense than the cool air around it.
- **Radiation** is the transfer of heat by electromagnetic waves. It needs no matter to travel through, so it is how the Sun warms the Earth.
- **Evaporative cooling** is the loss of heat from a liquid as its fastest molecules escape as vapor. It is how sweating cools the skin.

Metals conduct heat well because their free electrons carry energy quickly. Wool and foam conduct heat poorly because they trap pockets of still air.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(9,'7eab973ba667c6a35ed3a74f51686edcb67f5b3cba805a3f9ae49da17dadd9a4','The cell is the smallest unit of life. The cells of plants and animals contain specialized structures, called organelles, each with its own job:

- The **nucleus** stores the cell''s chromosomes and controls which genes are used.
- The **mitochondrion** releases energy from food by cellular respiration, and makes most of an animal cell''s ATP.
- The **chloroplast** captures the energy of light and uses it to make sugar by photosynthesis.
- The **ribosome** builds proteins by joining amino acids into chains.
- The **Golgi apparatus** modifies, sorts and packages proteins for delivery.
- The **lysosome** holds enzymes that digest waste and worn-out cell parts.

A cell''s organelles reflect its work. Heart muscle cells contract all day, so they are packed with mitochondria.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(10,'13f04de7613016f43878ff1cb63200d113009d67ffd569465dabd4327eb998f7','## Kinds of cell

A **prokaryotic cell**, such as a bacterium, has no nucleus, so its DNA lies in the cytoplasm. A **eukaryotic cell** keeps its DNA inside a nucleus. Plants, animals and fungi are all made of eukaryotic cells.

| Structure | Bacterial cell | Leaf cell | Animal cell |
| --- | --- | --- | --- |
| Nucleus | absent | present | present |
| Ribosomes | present | present | present |
| Chloroplasts | absent | present | absent |
| Cell wall | usually present | present | absent |

The **cell membrane** is a thin, flexible layer that controls what enters and leaves every cell. The **cell wall** is a rigid layer outside the membrane that gives support; in plants it is made mainly of cellulose. The **cytoplasm** is the jelly-like material that fills the cell and surrounds its organelles.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(11,'0f19ebff2f6d31530f88640830e82d61105aa465434bba5cdbef93cf75b9f414','A cell must take in nutrients and get rid of waste. Substances cross its membrane in several ways:

- **Simple diffusion** is the movement of small molecules, such as oxygen, straight through the membrane from high concentration to low.
- **Facilitated diffusion** is the movement of a solute, such as glucose, from high concentration to low through a channel or carrier protein.
- **Active transport** is the pumping of a solute from low concentration to high by a protein that uses energy.
- **Endocytosis** is the intake of material by folding the membrane around it to form a vesicle.
- **Exocytosis** is the release of material when a vesicle fuses with the membrane.

Diffusion costs the cell no energy, because it is driven by the random motion of the molecules themselves.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(12,'ae6cf59ec7ae1bec97069a62724f9ce60e04ed44ae1b719f8a08cf1b810e67cd','## Water and cells

**Osmosis** is the movement of water across a membrane toward the side with the higher concentration of solutes. What happens to a cell therefore depends on the solution around it:

- A **hypotonic solution** has a lower solute concentration than the cell, so water flows in and the cell swells.
- A **hypertonic solution** has a higher solute concentration than the cell, so water flows out and the cell shrinks.
- An **isotonic solution** has the same solute concentration as the cell, so the cell keeps its size.

A red blood cell bursts in pure water, but a plant cell does not, because its cell wall pushes back. **Turgor pressure** is the push of the water inside a plant cell against its wall. A plant wilts when its cells lose this pressure.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(13,'4fccfecf84b046b03c2ab771f63b4a5a42dbc9d6aba306f159f7952e556f70a5','An ecosystem is all the organisms in an area together with their nonliving surroundings. Each organism has a role that depends on how it gets its food:

- A **producer** makes its own food, usually by photosynthesis. Grasses and algae are producers.
- A **primary consumer** eats producers, as a rabbit eats grass.
- A **secondary consumer** eats primary consumers, as a fox eats a rabbit.
- A **decomposer** breaks down dead matter and returns its nutrients to the soil. Many fungi and bacteria are decomposers.

Only about a tenth of the energy at one level of a food chain reaches the next, because organisms use most of it to stay alive and lose it as heat. This is why food chains rarely have more than five levels.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(14,'8f6c708be2a952a43f064c392d20c8d787fd1019212b5e17a2705f55a09f51ac','## Relationships between species

Ecologists classify the relationship between two species by who gains and who loses:

- In **mutualism**, both species benefit. A bee gets nectar from a flower and carries its pollen to the next one.
- In **commensalism**, one species benefits and the other is neither helped nor harmed. An orchid grows on a high branch to reach the light, taking nothing from the tree.
- In **parasitism**, one species lives on or inside a host and harms it, usually without killing it. A tapeworm absorbs food in its host''s gut.
- In **predation**, one species kills and eats the other. An owl hunts mice.
- In **competition**, both species are worse off because they need the same limited resource. Neighboring trees shade each other''s leaves.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(15,'d46318e017150845507c4c6e98258e2d258e81fd501e85a2139c0db29c41bf09','A population is a group of organisms of one species that live in the same area. Four processes change its size:

- **Natality** is the rate at which individuals are born.
- **Mortality** is the rate at which individuals die.
- **Immigration** is the movement of individuals into the population from elsewhere.
- **Emigration** is the movement of individuals out of the population.

A **density-dependent factor**, such as disease or a shortage of food, limits a population more strongly as it becomes more crowded. A **density-independent factor**, such as a flood or a hard frost, kills a similar fraction of the population however crowded it is.','25f5141e47fa43afba8d2cf64c081a83');
INSERT INTO "courses_passage" VALUES(16,'e64dc045f138f5d0c442c0617c73cab33a46c233789a659b8453efa5e8b5e7ea','## Models of growth

In **exponential growth**, a population with unlimited resources increases by the same percentage in each period, so its graph is a J-shaped curve. In **logistic growth**, the increase slows as resources run short, so its graph is an S-shaped curve. The **carrying capacity** is the largest population that an environment can support over the long term.

This Python program models the logistic growth of 10 rabbits in a meadow that can support 500:

```python
rabbits = 10
for year in range(20):
    rabbits += 0.5 * rabbits * (1 - rabbits / 500)
print(round(rabbits))
```

The factor `(1 - rabbits / 500)` is close to 1 while rabbits are few, so early growth is almost exponential. It falls toward 0 as the population nears the carrying capacity, and growth stops. The population adds the most individuals each year when it is at half of the carrying capacity.','25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "courses_placement" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "section" text NOT NULL, "path" text NOT NULL CHECK ((JSON_VALID("path") OR "path" IS NULL)), "objectives" text NOT NULL CHECK ((JSON_VALID("objectives") OR "objectives" IS NULL)), "terms" text NOT NULL CHECK ((JSON_VALID("terms") OR "terms" IS NULL)), "place" text NOT NULL, "passage_id" bigint NOT NULL REFERENCES "courses_passage" ("id") DEFERRABLE INITIALLY DEFERRED, "snapshot_id" bigint NOT NULL REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_placement" VALUES(1,0,'atoms','["Physical Science", "Matter", "Atoms and Substances"]','["atoms-objective"]','[{"text": "proton", "definition": ""}, {"text": "neutron", "definition": ""}, {"text": "electron", "definition": ""}, {"text": "atomic number", "definition": ""}, {"text": "mass number", "definition": ""}, {"text": "Isotopes", "definition": ""}, {"text": "ion", "definition": ""}]','',1,1);
INSERT INTO "courses_placement" VALUES(2,1,'atoms','["Physical Science", "Matter", "Atoms and Substances"]','["atoms-objective"]','[{"text": "element", "definition": ""}, {"text": "compound", "definition": ""}, {"text": "homogeneous mixture", "definition": ""}, {"text": "heterogeneous mixture", "definition": ""}]','',2,1);
INSERT INTO "courses_placement" VALUES(3,2,'states','["Physical Science", "Matter", "States of Matter"]','["states-objective"]','[{"text": "solid", "definition": ""}, {"text": "liquid", "definition": ""}, {"text": "gas", "definition": ""}, {"text": "plasma", "definition": ""}]','',3,1);
INSERT INTO "courses_placement" VALUES(4,3,'states','["Physical Science", "Matter", "States of Matter"]','["states-objective"]','[{"text": "Melting", "definition": ""}, {"text": "Freezing", "definition": ""}, {"text": "Vaporization", "definition": ""}, {"text": "Condensation", "definition": ""}, {"text": "Sublimation", "definition": ""}, {"text": "Deposition", "definition": ""}]','',4,1);
INSERT INTO "courses_placement" VALUES(5,4,'energy-forms','["Physical Science", "Energy", "Forms of Energy"]','["energy-forms-objective"]','[{"text": "Kinetic energy", "definition": ""}, {"text": "Gravitational potential energy", "definition": ""}, {"text": "Elastic potential energy", "definition": ""}, {"text": "Chemical energy", "definition": ""}, {"text": "Nuclear energy", "definition": ""}, {"text": "law of conservation of energy", "definition": ""}]','',5,1);
INSERT INTO "courses_placement" VALUES(6,5,'energy-forms','["Physical Science", "Energy", "Forms of Energy"]','["energy-forms-objective"]','[{"text": "Work", "definition": ""}, {"text": "Power", "definition": ""}, {"text": "Efficiency", "definition": ""}]','',6,1);
INSERT INTO "courses_placement" VALUES(7,6,'heat','["Physical Science", "Energy", "Heat and How It Travels"]','["heat-objective"]','[{"text": "Temperature", "definition": ""}, {"text": "Heat", "definition": ""}, {"text": "thermal equilibrium", "definition": ""}, {"text": "Specific heat capacity", "definition": ""}]','',7,1);
INSERT INTO "courses_placement" VALUES(8,7,'heat','["Physical Science", "Energy", "Heat and How It Travels"]','["heat-objective"]','[{"text": "Conduction", "definition": ""}, {"text": "Convection", "definition": ""}, {"text": "Radiation", "definition": ""}, {"text": "Evaporative cooling", "definition": ""}]','',8,1);
INSERT INTO "courses_placement" VALUES(9,8,'organelles','["Life Science", "Cells", "Inside a Cell"]','["organelles-objective"]','[{"text": "nucleus", "definition": ""}, {"text": "mitochondrion", "definition": ""}, {"text": "chloroplast", "definition": ""}, {"text": "ribosome", "definition": ""}, {"text": "Golgi apparatus", "definition": ""}, {"text": "lysosome", "definition": ""}]','',9,1);
INSERT INTO "courses_placement" VALUES(10,9,'organelles','["Life Science", "Cells", "Inside a Cell"]','["organelles-objective"]','[{"text": "prokaryotic cell", "definition": ""}, {"text": "eukaryotic cell", "definition": ""}, {"text": "cell membrane", "definition": ""}, {"text": "cell wall", "definition": ""}, {"text": "cytoplasm", "definition": ""}]','',10,1);
INSERT INTO "courses_placement" VALUES(11,10,'transport','["Life Science", "Cells", "Crossing the Cell Membrane"]','["transport-objective"]','[{"text": "Simple diffusion", "definition": ""}, {"text": "Facilitated diffusion", "definition": ""}, {"text": "Active transport", "definition": ""}, {"text": "Endocytosis", "definition": ""}, {"text": "Exocytosis", "definition": ""}]','',11,1);
INSERT INTO "courses_placement" VALUES(12,11,'transport','["Life Science", "Cells", "Crossing the Cell Membrane"]','["transport-objective"]','[{"text": "Osmosis", "definition": ""}, {"text": "hypotonic solution", "definition": ""}, {"text": "hypertonic solution", "definition": ""}, {"text": "isotonic solution", "definition": ""}, {"text": "Turgor pressure", "definition": ""}]','',12,1);
INSERT INTO "courses_placement" VALUES(13,12,'relationships','["Life Science", "Ecosystems", "Living Together"]','["relationships-objective"]','[{"text": "producer", "definition": ""}, {"text": "primary consumer", "definition": ""}, {"text": "secondary consumer", "definition": ""}, {"text": "decomposer", "definition": ""}]','',13,1);
INSERT INTO "courses_placement" VALUES(14,13,'relationships','["Life Science", "Ecosystems", "Living Together"]','["relationships-objective"]','[{"text": "mutualism", "definition": ""}, {"text": "commensalism", "definition": ""}, {"text": "parasitism", "definition": ""}, {"text": "predation", "definition": ""}, {"text": "competition", "definition": ""}]','',14,1);
INSERT INTO "courses_placement" VALUES(15,14,'populations','["Life Science", "Ecosystems", "How Populations Grow"]','["populations-objective"]','[{"text": "Natality", "definition": ""}, {"text": "Mortality", "definition": ""}, {"text": "Immigration", "definition": ""}, {"text": "Emigration", "definition": ""}, {"text": "density-dependent factor", "definition": ""}, {"text": "density-independent factor", "definition": ""}]','',15,1);
INSERT INTO "courses_placement" VALUES(16,15,'populations','["Life Science", "Ecosystems", "How Populations Grow"]','["populations-objective"]','[{"text": "exponential growth", "definition": ""}, {"text": "logistic growth", "definition": ""}, {"text": "carrying capacity", "definition": ""}]','',16,1);
CREATE TABLE "courses_section" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "key" text NOT NULL, "parent" text NOT NULL, "path" text NOT NULL CHECK ((JSON_VALID("path") OR "path" IS NULL)), "tier" varchar(16) NOT NULL, "objectives" text NOT NULL CHECK ((JSON_VALID("objectives") OR "objectives" IS NULL)), "file" text NOT NULL, "left_out" text NOT NULL, "media" text NOT NULL CHECK ((JSON_VALID("media") OR "media" IS NULL)), "words" integer unsigned NOT NULL CHECK ("words" >= 0), "digest" varchar(64) NOT NULL, "snapshot_id" bigint NOT NULL REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_section_per_key" UNIQUE ("snapshot_id", "key"));
INSERT INTO "courses_section" VALUES(1,0,'physical-science','','["Physical Science"]','unit','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(2,1,'matter','physical-science','["Physical Science", "Matter"]','module','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(3,2,'atoms','matter','["Physical Science", "Matter", "Atoms and Substances"]','topic','["atoms-objective"]','content/x-oli-workbook_page/atoms.xml','','[]',285,'54c8e9865a888912a14b34efe068b35715ef78e2224e21bf53c314de4170eb94',1);
INSERT INTO "courses_section" VALUES(4,3,'states','matter','["Physical Science", "Matter", "States of Matter"]','topic','["states-objective"]','content/x-oli-workbook_page/states.xml','','[]',281,'b4f029910cc3a9aa37c91db2d0d45d16b5908e4238dede7c3c1e0ea16442d639',1);
INSERT INTO "courses_section" VALUES(5,4,'energy','physical-science','["Physical Science", "Energy"]','module','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(6,5,'energy-forms','energy','["Physical Science", "Energy", "Forms of Energy"]','topic','["energy-forms-objective"]','content/x-oli-workbook_page/energy-forms.xml','','[]',250,'782d8baf99b035015f3a53469fc152e1d4f578149c5663e77a6bc97d32991e2e',1);
INSERT INTO "courses_section" VALUES(7,6,'heat','energy','["Physical Science", "Energy", "Heat and How It Travels"]','topic','["heat-objective"]','content/x-oli-workbook_page/heat.xml','','[]',268,'0c4da7dadda5fef1d2b8dde500bb3538d8b4db2e716997f925d8050439cb1066',1);
INSERT INTO "courses_section" VALUES(8,7,'life-science','','["Life Science"]','unit','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(9,8,'cells','life-science','["Life Science", "Cells"]','module','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(10,9,'organelles','cells','["Life Science", "Cells", "Inside a Cell"]','topic','["organelles-objective"]','content/x-oli-workbook_page/organelles.xml','','[]',273,'fdaa80a63a9207c8998b9bed50f15f86cb5dc57443fe6f8111809a1ce6a39a07',1);
INSERT INTO "courses_section" VALUES(11,10,'transport','cells','["Life Science", "Cells", "Crossing the Cell Membrane"]','topic','["transport-objective"]','content/x-oli-workbook_page/transport.xml','','[]',267,'24b2e83a7f46e690d25b33b4626ac470c83eced4d3663f2b9346a50d53e1dd27',1);
INSERT INTO "courses_section" VALUES(12,11,'ecosystems','life-science','["Life Science", "Ecosystems"]','module','[]','','','[]',0,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',1);
INSERT INTO "courses_section" VALUES(13,12,'relationships','ecosystems','["Life Science", "Ecosystems", "Living Together"]','topic','["relationships-objective"]','content/x-oli-workbook_page/relationships.xml','','[]',257,'94f451567c1aedc2d49fc79a02ad84a5a9677d77bb37127112b8b38d42cca89b',1);
INSERT INTO "courses_section" VALUES(14,13,'populations','ecosystems','["Life Science", "Ecosystems", "How Populations Grow"]','topic','["populations-objective"]','content/x-oli-workbook_page/populations.xml','','[]',256,'ee6b9285a8a57a12e7593efca50daa6c1b8f6b8a0715f8d099c0f12b03d5e44b',1);
CREATE TABLE "courses_sectionchoice" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" text NOT NULL, "included" bool NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_choice_per_section" UNIQUE ("course_id", "key"));
INSERT INTO "courses_sectionchoice" VALUES(1,'populations',0,'25f5141e47fa43afba8d2cf64c081a83');
CREATE TABLE "courses_upload" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "file" varchar(100) NOT NULL, "created_at" datetime NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "imported_in_id" bigint NULL REFERENCES "courses_import" ("id") DEFERRABLE INITIALLY DEFERRED, "uploaded_by_id" bigint NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "courses_upload" VALUES(1,'sample.zip','uploads/25f5141e-47fa-43af-ba8d-2cf64c081a83/ae5c05e79aa74ee9a815de9d188de1e4','2027-01-02 13:26:40.830095','25f5141e47fa43afba8d2cf64c081a83',1,2);
CREATE TABLE "django_admin_log" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "object_id" text NULL, "object_repr" varchar(200) NOT NULL, "action_flag" smallint unsigned NOT NULL CHECK ("action_flag" >= 0), "change_message" text NOT NULL, "content_type_id" integer NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, "action_time" datetime NOT NULL);
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'canvas','apikey');
INSERT INTO "django_content_type" VALUES(2,'canvas','canvascourse');
INSERT INTO "django_content_type" VALUES(3,'canvas','grant');
INSERT INTO "django_content_type" VALUES(4,'canvas','pushedquiz');
INSERT INTO "django_content_type" VALUES(5,'lti','deployment');
INSERT INTO "django_content_type" VALUES(6,'lti','context');
INSERT INTO "django_content_type" VALUES(7,'lti','identity');
INSERT INTO "django_content_type" VALUES(8,'lti','link');
INSERT INTO "django_content_type" VALUES(9,'lti','grade');
INSERT INTO "django_content_type" VALUES(10,'lti','registration');
INSERT INTO "django_content_type" VALUES(11,'lti','login');
INSERT INTO "django_content_type" VALUES(12,'lti','toolkey');
INSERT INTO "django_content_type" VALUES(13,'lti','visit');
INSERT INTO "django_content_type" VALUES(14,'practice','attempt');
INSERT INTO "django_content_type" VALUES(15,'practice','classsetup');
INSERT INTO "django_content_type" VALUES(16,'practice','report');
INSERT INTO "django_content_type" VALUES(17,'practice','resumecode');
INSERT INTO "django_content_type" VALUES(18,'practice','run');
INSERT INTO "django_content_type" VALUES(19,'practice','answer');
INSERT INTO "django_content_type" VALUES(20,'practice','flag');
INSERT INTO "django_content_type" VALUES(21,'practice','opening');
INSERT INTO "django_content_type" VALUES(22,'bank','question');
INSERT INTO "django_content_type" VALUES(23,'bank','quiz');
INSERT INTO "django_content_type" VALUES(24,'bank','delivery');
INSERT INTO "django_content_type" VALUES(25,'bank','version');
INSERT INTO "django_content_type" VALUES(26,'bank','score');
INSERT INTO "django_content_type" VALUES(27,'bank','review');
INSERT INTO "django_content_type" VALUES(28,'bank','quizitem');
INSERT INTO "django_content_type" VALUES(29,'jobs','job');
INSERT INTO "django_content_type" VALUES(30,'jobs','work');
INSERT INTO "django_content_type" VALUES(31,'courses','course');
INSERT INTO "django_content_type" VALUES(32,'courses','concept');
INSERT INTO "django_content_type" VALUES(33,'courses','courseclass');
INSERT INTO "django_content_type" VALUES(34,'courses','import');
INSERT INTO "django_content_type" VALUES(35,'courses','invitation');
INSERT INTO "django_content_type" VALUES(36,'courses','objective');
INSERT INTO "django_content_type" VALUES(37,'courses','ownquestion');
INSERT INTO "django_content_type" VALUES(38,'courses','passage');
INSERT INTO "django_content_type" VALUES(39,'courses','placement');
INSERT INTO "django_content_type" VALUES(40,'courses','section');
INSERT INTO "django_content_type" VALUES(41,'courses','sectionchoice');
INSERT INTO "django_content_type" VALUES(42,'courses','upload');
INSERT INTO "django_content_type" VALUES(43,'courses','membership');
INSERT INTO "django_content_type" VALUES(44,'accounts','signinattempt');
INSERT INTO "django_content_type" VALUES(45,'accounts','user');
INSERT INTO "django_content_type" VALUES(46,'accounts','apitoken');
INSERT INTO "django_content_type" VALUES(47,'accounts','signinlink');
INSERT INTO "django_content_type" VALUES(48,'admin','logentry');
INSERT INTO "django_content_type" VALUES(49,'auth','permission');
INSERT INTO "django_content_type" VALUES(50,'auth','group');
INSERT INTO "django_content_type" VALUES(51,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(52,'sessions','session');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2027-01-02 13:26:32.506227');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2027-01-02 13:26:32.512779');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2027-01-02 13:26:32.525437');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2027-01-02 13:26:32.540526');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2027-01-02 13:26:32.543759');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2027-01-02 13:26:32.553051');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2027-01-02 13:26:32.557614');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2027-01-02 13:26:32.557887');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2027-01-02 13:26:32.559440');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2027-01-02 13:26:32.560917');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2027-01-02 13:26:32.575590');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2027-01-02 13:26:32.584305');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2027-01-02 13:26:32.588968');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2027-01-02 13:26:32.590611');
INSERT INTO "django_migrations" VALUES(15,'accounts','0001_initial','2027-01-02 13:26:33.020009');
INSERT INTO "django_migrations" VALUES(16,'admin','0001_initial','2027-01-02 13:26:33.027839');
INSERT INTO "django_migrations" VALUES(17,'admin','0002_logentry_remove_auto_add','2027-01-02 13:26:33.044156');
INSERT INTO "django_migrations" VALUES(18,'admin','0003_logentry_add_action_flag_choices','2027-01-02 13:26:33.052000');
INSERT INTO "django_migrations" VALUES(19,'courses','0001_initial','2027-01-02 13:26:33.337417');
INSERT INTO "django_migrations" VALUES(20,'bank','0001_initial','2027-01-02 13:26:33.993057');
INSERT INTO "django_migrations" VALUES(21,'lti','0001_initial','2027-01-02 13:26:35.428531');
INSERT INTO "django_migrations" VALUES(22,'canvas','0001_initial','2027-01-02 13:26:35.799030');
INSERT INTO "django_migrations" VALUES(23,'jobs','0001_initial','2027-01-02 13:26:36.237866');
INSERT INTO "django_migrations" VALUES(24,'practice','0001_initial','2027-01-02 13:26:38.034853');
INSERT INTO "django_migrations" VALUES(25,'sessions','0001_initial','2027-01-02 13:26:38.036672');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
INSERT INTO "django_session" VALUES('j4tm7b9jben4dwr3zktl2v1y966rwur2','.eJxVjDsOwjAUBO_iFmK9539c0tPRW_6FGFCC4kQCIe5OIlFAuzM7L-L8MvduqXlyJRFLkOx_t-DjNQ8bSBc_nEcax2GeSqCbQr-00uOY8u3wdf8Cva_9-g5GKZNE17XCMM1bEyOg4JElFCoqo73gplNaJhWShMiwhSBljpILo0Bv0ZprLePg8uNepucaZcB0A9gAPwFapqxAqg0i6h2ABSDvD7xHRIg:1xjz85:4WoKEiRTTTQFsEQILOdo3gIlNDKp08AvtEFJ5G-e-kM','2027-01-03 01:26:41.781117');
INSERT INTO "django_session" VALUES('js70p6fnw3iqb1z3ko3ik6ye3z1qwv7x','.eJxVjLEOwjAMBf8lKzSy05C4HdnZ2CsnMbSAUtQUCYT4d6jEAOu7e_dUHd_mvrsVmbohqVbVav27BY5nyQtIJ87HUccxz9MQ9KLoLy16Nya5bL_uX6Dn0n_ekRNJigfnG_FWojPJkrAE2qB17KwDj1hjE3FDbDkkj4aYEgVzqBtaokVKGcbcyf06TI9P1IDxFWAF9R6wNa61qBsC5-wKoAVQrzc_WUXZ:1xjz86:WQ7frxZD12bYa2wuWLEPv46vOGE8CNk0JtOve0Tr4Vk','2027-01-03 01:26:41.980664');
CREATE TABLE "jobs_job" ("id" char(32) NOT NULL PRIMARY KEY, "kind" varchar(20) NOT NULL, "queue" varchar(20) NOT NULL, "payload" text NOT NULL CHECK ((JSON_VALID("payload") OR "payload" IS NULL)), "key" varchar(200) NOT NULL, "fingerprint" varchar(64) NOT NULL, "state" varchar(20) NOT NULL, "stage" text NOT NULL, "done" integer unsigned NOT NULL CHECK ("done" >= 0), "wanted" integer unsigned NOT NULL CHECK ("wanted" >= 0), "message" text NOT NULL, "result" text NOT NULL CHECK ((JSON_VALID("result") OR "result" IS NULL)), "item_seconds" real NOT NULL, "created_at" datetime NOT NULL, "served_at" datetime NULL, "expected_at" datetime NULL, "finished_at" datetime NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "requested_by_id" bigint NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "jobs_job" VALUES('3ebd4d949dd34461b774ebd7856720f4','roster','lms','{"context": 1}','roster:1','9d25ec6a7a3a5d1f34281036dbf1e70fa455971d6ee2f5bff8925c1e88892789','done','',0,0,'','{}',0.0,'2027-01-02 13:26:39.587061','2027-01-02 13:26:41.280607',NULL,'2027-01-02 13:26:41.434376','25f5141e47fa43afba8d2cf64c081a83',NULL);
INSERT INTO "jobs_job" VALUES('1a72c473230c4bf2a75d1ebf5b50c49a','import','imports','{"uploads": [1], "replace": false}','import:25f5141e-47fa-43af-ba8d-2cf64c081a83','185d343a2d14400550a73e98ad1ca0dd52d873a357cce263ef7a8f5a980837e3','done','',0,0,'','{"import": 1}',0.0,'2027-01-02 13:26:40.830846','2027-01-02 13:26:40.895894',NULL,'2027-01-02 13:26:41.238558','25f5141e47fa43afba8d2cf64c081a83',2);
INSERT INTO "jobs_job" VALUES('d85089f4db9844fc94ec3325ba7f2762','answers','imports','{"after": "2027-01-02T13:27:42.083096+00:00"}','','cc1826042544f42a3d881f1c7d21a82fad525698ce4c9061a1fb0ff07b2f92d1','running','',0,0,'','{}',0.0,'2027-01-02 13:26:42.084371','2027-01-02 13:26:42.450291',NULL,NULL,'25f5141e47fa43afba8d2cf64c081a83',NULL);
INSERT INTO "jobs_job" VALUES('afc5e3a761744fe892ffdaf8b1fad6f4','grade','lms','{"class": "767d7744-9a15-4af6-989f-b0eb36ab55aa", "quiz": "b7381260-19e2-4f28-80c6-421b8d2b4494", "user": 3}','grade:767d7744-9a15-4af6-989f-b0eb36ab55aa:b7381260-19e2-4f28-80c6-421b8d2b4494:3','1fc959f1549f370eaafbb877fe6bffe84f57d29b531ee3c344e13857ee487466','done','',0,0,'','{}',0.0,'2027-01-02 13:26:42.217170','2027-01-02 13:26:42.550197',NULL,'2027-01-02 13:26:42.753220','25f5141e47fa43afba8d2cf64c081a83',NULL);
INSERT INTO "jobs_job" VALUES('16ce547274474f1a8fdea4ca58cb8c64','answers','imports','{"after": "2027-01-02T13:27:42.306357+00:00"}','','21552c0b45f20fae9a3770a7b4fc1bdca4a43bc845ec2f310198513e5008883e','running','',0,0,'','{}',0.0,'2027-01-02 13:26:42.306998','2027-01-02 13:26:42.491348',NULL,NULL,'25f5141e47fa43afba8d2cf64c081a83',NULL);
INSERT INTO "jobs_job" VALUES('de1c2578fd644ff1b3f32e77a5a6461f','push','lms','{"quiz": "b7381260-19e2-4f28-80c6-421b8d2b4494", "canvas_course": "d5721af4-e933-4f1b-8183-8a5fa2263d92", "user": 2, "choices": {"engine": "classic", "module": null, "graded": false, "publish": false, "overwrite": [], "change_published": false, "change_taken": false, "only_if_absent": false, "instead_of": null}}','push:b7381260-19e2-4f28-80c6-421b8d2b4494:d5721af4-e933-4f1b-8183-8a5fa2263d92','8183396a404e427e552f336e318d13f904461228cf71dd39841d98f11d249fe1','done','',4,4,'“Week 1” is in Science 101, unpublished.','{"url": "http://localhost:37639/courses/1002/quizzes/1003"}',0.0,'2027-01-02 13:26:42.410733','2027-01-02 13:26:42.810955',NULL,'2027-01-02 13:26:43.052816','25f5141e47fa43afba8d2cf64c081a83',2);
INSERT INTO "jobs_job" VALUES('ab00aa3fc64b4401a53b2b243c7945a6','generate','models','{"count": 4, "method": "grounded", "kinds": ["choice", "cloze", "matching", "open"], "seed": 0, "passages": [], "objectives": [], "level": null, "hint": ""}','','1e1083a4e6c7f143b3c0666052a923873e538877320addc0a6488f1b3f4287f1','running','Writing and checking questions.',1,4,'','{"dropped": {}}',0.022979,'2027-01-02 13:26:43.098356','2027-01-02 13:26:43.239360','2027-01-02 13:26:43.332573',NULL,'25f5141e47fa43afba8d2cf64c081a83',2);
CREATE TABLE "jobs_work" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "step" varchar(20) NOT NULL, "payload" text NOT NULL CHECK ((JSON_VALID("payload") OR "payload" IS NULL)), "size" integer unsigned NOT NULL CHECK ("size" >= 0), "state" varchar(20) NOT NULL, "not_before" datetime NOT NULL, "token" char(32) NULL, "worker" varchar(200) NOT NULL, "lease_ends" datetime NULL, "retries" smallint unsigned NOT NULL CHECK ("retries" >= 0), "crashes" smallint unsigned NOT NULL CHECK ("crashes" >= 0), "error" text NOT NULL, "job_id" char(32) NOT NULL REFERENCES "jobs_job" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "jobs_work" VALUES(1,'opening','{}',0,'done','2027-01-02 12:26:39.587472',NULL,'',NULL,0,0,'','3ebd4d949dd34461b774ebd7856720f4');
INSERT INTO "jobs_work" VALUES(2,'opening','{}',0,'done','2027-01-02 12:26:40.831360',NULL,'',NULL,0,0,'','1a72c473230c4bf2a75d1ebf5b50c49a');
INSERT INTO "jobs_work" VALUES(3,'opening','{}',0,'queued','2027-01-02 13:27:42.083858',NULL,'',NULL,0,0,'','d85089f4db9844fc94ec3325ba7f2762');
INSERT INTO "jobs_work" VALUES(4,'opening','{}',0,'done','2027-01-02 12:26:42.217447',NULL,'',NULL,0,0,'','afc5e3a761744fe892ffdaf8b1fad6f4');
INSERT INTO "jobs_work" VALUES(5,'opening','{}',0,'queued','2027-01-02 13:27:42.307116',NULL,'',NULL,0,0,'','16ce547274474f1a8fdea4ca58cb8c64');
INSERT INTO "jobs_work" VALUES(6,'opening','{}',0,'done','2027-01-02 12:26:42.411263',NULL,'',NULL,0,0,'','de1c2578fd644ff1b3f32e77a5a6461f');
INSERT INTO "jobs_work" VALUES(7,'opening','{}',0,'done','2027-01-02 13:26:43.098768',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(8,'item','{"passage": {"section": "atoms", "path": ["Physical Science", "Matter", "Atoms and Substances"], "text": "All ordinary matter is made of atoms. An atom has a tiny, dense nucleus that holds nearly all of its mass. Atoms are built from three kinds of particle, which differ in their electric charge:\n\n- A **proton** is a particle in the nucleus that carries a positive charge.\n- A **neutron** is a particle in the nucleus that carries no charge.\n- An **electron** is a very light particle that carries a negative charge and moves around the nucleus.\n\nThe **atomic number** is the number of protons in an atom, and it decides which element the atom is. The **mass number** is the number of protons and neutrons together. **Isotopes** are atoms of the same element that have different numbers of neutrons. An **ion** is an atom that has become charged by gaining or losing electrons: a sodium atom that loses one electron becomes Na\u207a.", "objectives": ["atoms-objective"], "terms": [{"text": "proton", "definition": ""}, {"text": "neutron", "definition": ""}, {"text": "electron", "definition": ""}, {"text": "atomic number", "definition": ""}, {"text": "mass number", "definition": ""}, {"text": "Isotopes", "definition": ""}, {"text": "ion", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'done','2027-01-02 13:26:43.207085',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(9,'item','{"passage": {"section": "atoms", "path": ["Physical Science", "Matter", "Atoms and Substances"], "text": "## Kinds of substance\n\nChemists sort materials by what they are made of and by how they can be taken apart:\n\n- An **element** is a pure substance made of only one kind of atom, such as gold or oxygen.\n- A **compound** is a pure substance made of two or more elements that are chemically bonded in a fixed ratio, such as water, H\u2082O.\n- A **homogeneous mixture** is a blend of substances that has the same composition throughout, such as salt dissolved in water.\n- A **heterogeneous mixture** is a blend of substances whose parts stay in separate regions, such as sand stirred into water.\n\nA mixture can be separated by physical means, such as filtering or boiling, because its substances are not bonded to one another. Splitting a compound into its elements takes a chemical reaction.", "objectives": ["atoms-objective"], "terms": [{"text": "element", "definition": ""}, {"text": "compound", "definition": ""}, {"text": "homogeneous mixture", "definition": ""}, {"text": "heterogeneous mixture", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207100',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(10,'item','{"passage": {"section": "states", "path": ["Physical Science", "Matter", "States of Matter"], "text": "The state of a substance depends on how fast its particles move and how strongly they attract one another. Four states are common in nature:\n\n- A **solid** keeps both its shape and its volume, because its particles only vibrate about fixed positions.\n- A **liquid** keeps its volume but takes the shape of its container, because its particles stay close together while sliding past one another.\n- A **gas** spreads out to fill its container, because its neutral particles are far apart and move freely.\n- A **plasma** conducts electricity and responds to magnetic fields, because electrons have been stripped from its atoms. Stars are made mostly of plasma.\n\nGases are easy to compress because there is so much empty space between their particles. Solids and liquids can hardly be compressed at all.", "objectives": ["states-objective"], "terms": [{"text": "solid", "definition": ""}, {"text": "liquid", "definition": ""}, {"text": "gas", "definition": ""}, {"text": "plasma", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207107',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(11,'item','{"passage": {"section": "states", "path": ["Physical Science", "Matter", "States of Matter"], "text": "## Changes of state\n\nHeating or cooling a substance can move it from one state to another without changing what it is made of. Each change has its own name:\n\n- **Melting** is the change from a solid to a liquid.\n- **Freezing** is the change from a liquid to a solid.\n- **Vaporization** is the change from a liquid to a gas.\n- **Condensation** is the change from a gas to a liquid, as when dew forms on cool grass.\n- **Sublimation** is the change from a solid directly to a gas, as when dry ice disappears without leaving a puddle.\n- **Deposition** is the change from a gas directly to a solid, as when frost grows on a cold window.\n\nThe temperature of a pure substance stays constant while it melts, because the added energy goes into loosening its particles instead of speeding them up.", "objectives": ["states-objective"], "terms": [{"text": "Melting", "definition": ""}, {"text": "Freezing", "definition": ""}, {"text": "Vaporization", "definition": ""}, {"text": "Condensation", "definition": ""}, {"text": "Sublimation", "definition": ""}, {"text": "Deposition", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207113',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(12,'item','{"passage": {"section": "energy-forms", "path": ["Physical Science", "Energy", "Forms of Energy"], "text": "Energy is the ability to do work, and it is measured in joules. It takes several forms:\n\n- **Kinetic energy** is the energy that an object has because it is moving.\n- **Gravitational potential energy** is the energy that an object stores because of its height.\n- **Elastic potential energy** is the energy stored in an object that is stretched or squeezed, such as a drawn bow.\n- **Chemical energy** is the energy that a substance, such as food or fuel, can release by reacting.\n- **Nuclear energy** is the energy released when the nuclei of atoms split or fuse.\n\nThe **law of conservation of energy** states that energy is never created or destroyed, only transferred or changed in form. As an apple falls, its gravitational potential energy becomes kinetic energy.", "objectives": ["energy-forms-objective"], "terms": [{"text": "Kinetic energy", "definition": ""}, {"text": "Gravitational potential energy", "definition": ""}, {"text": "Elastic potential energy", "definition": ""}, {"text": "Chemical energy", "definition": ""}, {"text": "Nuclear energy", "definition": ""}, {"text": "law of conservation of energy", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207121',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(13,'item','{"passage": {"section": "energy-forms", "path": ["Physical Science", "Energy", "Forms of Energy"], "text": "## Calculating energy\n\nThe kinetic energy of an object depends on its mass *m* and its speed *v*:\n\n\\(E_{k}=\\frac{1}{2}mv^{2}\\)\n\nDoubling the mass doubles the kinetic energy. Doubling the speed makes the kinetic energy four times as large, because the speed is squared. That is why a fast car needs a much longer distance to stop than a slow one.\n\n**Work** is the energy transferred when a force moves an object through a distance. **Power** is the rate at which energy is transferred, and it is measured in watts. **Efficiency** is the fraction of the energy supplied to a machine that comes out in a useful form. No real engine is perfectly efficient, because some energy always escapes as heat.", "objectives": ["energy-forms-objective"], "terms": [{"text": "Work", "definition": ""}, {"text": "Power", "definition": ""}, {"text": "Efficiency", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207127',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(14,'item','{"passage": {"section": "heat", "path": ["Physical Science", "Energy", "Heat and How It Travels"], "text": "**Temperature** is a measure of the average kinetic energy of the particles in a substance. **Heat** is energy that flows from one object to another because their temperatures differ. Left to itself, heat always flows from the warmer object to the cooler one. Two objects are in **thermal equilibrium** when they have reached the same temperature, so that no net heat flows between them.\n\nMaterials differ in how quickly they warm up. **Specific heat capacity** is the energy needed to raise the temperature of one kilogram of a substance by one degree Celsius. Water has a high specific heat capacity, so the sea warms and cools more slowly than the land, and coasts have milder winters than places far inland.", "objectives": ["heat-objective"], "terms": [{"text": "Temperature", "definition": ""}, {"text": "Heat", "definition": ""}, {"text": "thermal equilibrium", "definition": ""}, {"text": "Specific heat capacity", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207134',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(15,'item','{"passage": {"section": "heat", "path": ["Physical Science", "Energy", "Heat and How It Travels"], "text": "## Ways in which heat travels\n\nHeat leaves a warm object in several ways:\n\n- **Conduction** is the transfer of heat by direct contact, as particles collide with their neighbors. It makes the handle of a metal spoon hot in a pot of soup.\n- **Convection** is the transfer of heat by the movement of a liquid or gas. Warm air rises because it is less dense than the cool air around it.\n- **Radiation** is the transfer of heat by electromagnetic waves. It needs no matter to travel through, so it is how the Sun warms the Earth.\n- **Evaporative cooling** is the loss of heat from a liquid as its fastest molecules escape as vapor. It is how sweating cools the skin.\n\nMetals conduct heat well because their free electrons carry energy quickly. Wool and foam conduct heat poorly because they trap pockets of still air.", "objectives": ["heat-objective"], "terms": [{"text": "Conduction", "definition": ""}, {"text": "Convection", "definition": ""}, {"text": "Radiation", "definition": ""}, {"text": "Evaporative cooling", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207140',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(16,'item','{"passage": {"section": "organelles", "path": ["Life Science", "Cells", "Inside a Cell"], "text": "The cell is the smallest unit of life. The cells of plants and animals contain specialized structures, called organelles, each with its own job:\n\n- The **nucleus** stores the cell''s chromosomes and controls which genes are used.\n- The **mitochondrion** releases energy from food by cellular respiration, and makes most of an animal cell''s ATP.\n- The **chloroplast** captures the energy of light and uses it to make sugar by photosynthesis.\n- The **ribosome** builds proteins by joining amino acids into chains.\n- The **Golgi apparatus** modifies, sorts and packages proteins for delivery.\n- The **lysosome** holds enzymes that digest waste and worn-out cell parts.\n\nA cell''s organelles reflect its work. Heart muscle cells contract all day, so they are packed with mitochondria.", "objectives": ["organelles-objective"], "terms": [{"text": "nucleus", "definition": ""}, {"text": "mitochondrion", "definition": ""}, {"text": "chloroplast", "definition": ""}, {"text": "ribosome", "definition": ""}, {"text": "Golgi apparatus", "definition": ""}, {"text": "lysosome", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207147',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(17,'item','{"passage": {"section": "organelles", "path": ["Life Science", "Cells", "Inside a Cell"], "text": "## Kinds of cell\n\nA **prokaryotic cell**, such as a bacterium, has no nucleus, so its DNA lies in the cytoplasm. A **eukaryotic cell** keeps its DNA inside a nucleus. Plants, animals and fungi are all made of eukaryotic cells.\n\n| Structure | Bacterial cell | Leaf cell | Animal cell |\n| --- | --- | --- | --- |\n| Nucleus | absent | present | present |\n| Ribosomes | present | present | present |\n| Chloroplasts | absent | present | absent |\n| Cell wall | usually present | present | absent |\n\nThe **cell membrane** is a thin, flexible layer that controls what enters and leaves every cell. The **cell wall** is a rigid layer outside the membrane that gives support; in plants it is made mainly of cellulose. The **cytoplasm** is the jelly-like material that fills the cell and surrounds its organelles.", "objectives": ["organelles-objective"], "terms": [{"text": "prokaryotic cell", "definition": ""}, {"text": "eukaryotic cell", "definition": ""}, {"text": "cell membrane", "definition": ""}, {"text": "cell wall", "definition": ""}, {"text": "cytoplasm", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207154',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(18,'item','{"passage": {"section": "transport", "path": ["Life Science", "Cells", "Crossing the Cell Membrane"], "text": "A cell must take in nutrients and get rid of waste. Substances cross its membrane in several ways:\n\n- **Simple diffusion** is the movement of small molecules, such as oxygen, straight through the membrane from high concentration to low.\n- **Facilitated diffusion** is the movement of a solute, such as glucose, from high concentration to low through a channel or carrier protein.\n- **Active transport** is the pumping of a solute from low concentration to high by a protein that uses energy.\n- **Endocytosis** is the intake of material by folding the membrane around it to form a vesicle.\n- **Exocytosis** is the release of material when a vesicle fuses with the membrane.\n\nDiffusion costs the cell no energy, because it is driven by the random motion of the molecules themselves.", "objectives": ["transport-objective"], "terms": [{"text": "Simple diffusion", "definition": ""}, {"text": "Facilitated diffusion", "definition": ""}, {"text": "Active transport", "definition": ""}, {"text": "Endocytosis", "definition": ""}, {"text": "Exocytosis", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207161',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(19,'item','{"passage": {"section": "transport", "path": ["Life Science", "Cells", "Crossing the Cell Membrane"], "text": "## Water and cells\n\n**Osmosis** is the movement of water across a membrane toward the side with the higher concentration of solutes. What happens to a cell therefore depends on the solution around it:\n\n- A **hypotonic solution** has a lower solute concentration than the cell, so water flows in and the cell swells.\n- A **hypertonic solution** has a higher solute concentration than the cell, so water flows out and the cell shrinks.\n- An **isotonic solution** has the same solute concentration as the cell, so the cell keeps its size.\n\nA red blood cell bursts in pure water, but a plant cell does not, because its cell wall pushes back. **Turgor pressure** is the push of the water inside a plant cell against its wall. A plant wilts when its cells lose this pressure.", "objectives": ["transport-objective"], "terms": [{"text": "Osmosis", "definition": ""}, {"text": "hypotonic solution", "definition": ""}, {"text": "hypertonic solution", "definition": ""}, {"text": "isotonic solution", "definition": ""}, {"text": "Turgor pressure", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207167',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(20,'item','{"passage": {"section": "relationships", "path": ["Life Science", "Ecosystems", "Living Together"], "text": "An ecosystem is all the organisms in an area together with their nonliving surroundings. Each organism has a role that depends on how it gets its food:\n\n- A **producer** makes its own food, usually by photosynthesis. Grasses and algae are producers.\n- A **primary consumer** eats producers, as a rabbit eats grass.\n- A **secondary consumer** eats primary consumers, as a fox eats a rabbit.\n- A **decomposer** breaks down dead matter and returns its nutrients to the soil. Many fungi and bacteria are decomposers.\n\nOnly about a tenth of the energy at one level of a food chain reaches the next, because organisms use most of it to stay alive and lose it as heat. This is why food chains rarely have more than five levels.", "objectives": ["relationships-objective"], "terms": [{"text": "producer", "definition": ""}, {"text": "primary consumer", "definition": ""}, {"text": "secondary consumer", "definition": ""}, {"text": "decomposer", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207174',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
INSERT INTO "jobs_work" VALUES(21,'item','{"passage": {"section": "relationships", "path": ["Life Science", "Ecosystems", "Living Together"], "text": "## Relationships between species\n\nEcologists classify the relationship between two species by who gains and who loses:\n\n- In **mutualism**, both species benefit. A bee gets nectar from a flower and carries its pollen to the next one.\n- In **commensalism**, one species benefits and the other is neither helped nor harmed. An orchid grows on a high branch to reach the light, taking nothing from the tree.\n- In **parasitism**, one species lives on or inside a host and harms it, usually without killing it. A tapeworm absorbs food in its host''s gut.\n- In **predation**, one species kills and eats the other. An owl hunts mice.\n- In **competition**, both species are worse off because they need the same limited resource. Neighboring trees shade each other''s leaves.", "objectives": ["relationships-objective"], "terms": [{"text": "mutualism", "definition": ""}, {"text": "commensalism", "definition": ""}, {"text": "parasitism", "definition": ""}, {"text": "predation", "definition": ""}, {"text": "competition", "definition": ""}], "place": ""}, "wanted": 1, "targets": [], "language": "en"}',1,'queued','2027-01-02 13:26:43.207180',NULL,'',NULL,0,0,'','ab00aa3fc64b4401a53b2b243c7945a6');
CREATE TABLE "lti_context" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "lms_id" varchar(300) NOT NULL, "title" varchar(255) NOT NULL, "is_provisional" bool NOT NULL, "canvas_course_id" varchar(32) NOT NULL, "api_host" varchar(255) NOT NULL, "copied_from" text NOT NULL CHECK ((JSON_VALID("copied_from") OR "copied_from" IS NULL)), "roster_url" text NOT NULL, "roster_read_at" datetime NULL, "roster_problem" text NOT NULL, "enrolled_students" integer unsigned NULL CHECK ("enrolled_students" >= 0), "course_class_id" char(32) NULL UNIQUE REFERENCES "courses_courseclass" ("id") DEFERRABLE INITIALLY DEFERRED, "deployment_id" bigint NOT NULL REFERENCES "lti_deployment" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_context_per_id" UNIQUE ("deployment_id", "lms_id"));
INSERT INTO "lti_context" VALUES(1,'biology','Biology',0,'','','[]','http://127.0.0.1:41941/members/biology','2027-01-02 13:26:41.428381','',0,'767d77449a154af6989fb0eb36ab55aa',1);
CREATE TABLE "lti_deployment" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "lms_id" varchar(255) NOT NULL, "is_active" bool NOT NULL, "last_launch_at" datetime NULL, "registration_id" bigint NOT NULL REFERENCES "lti_registration" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_deployment_per_id" UNIQUE ("registration_id", "lms_id"));
INSERT INTO "lti_deployment" VALUES(1,'1',1,'2027-01-02 13:26:41.967471',1);
CREATE TABLE "lti_grade" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "resource_link_id" varchar(255) NOT NULL, "line_item" text NOT NULL, "score" real NULL, "scored_at" datetime NULL, "state" varchar(16) NOT NULL, "problem" text NOT NULL, "context_id" bigint NOT NULL REFERENCES "lti_context" ("id") DEFERRABLE INITIALLY DEFERRED, "identity_id" bigint NOT NULL REFERENCES "lti_identity" ("id") DEFERRABLE INITIALLY DEFERRED, "link_id" char(32) NOT NULL REFERENCES "lti_link" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_grade_per_cell" UNIQUE ("context_id", "resource_link_id", "identity_id"));
INSERT INTO "lti_grade" VALUES(1,'2ae93395e4754448aacc3e43620c6bf3','http://127.0.0.1:41941/items/0',6.66666666666666629659e-01,'2027-01-02 13:26:42.609126','sent','',1,2,'4980042619d6480384e6c354ccc667ea');
CREATE TABLE "lti_identity" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "sub" varchar(255) NOT NULL, "deployment_id" bigint NOT NULL REFERENCES "lti_deployment" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL UNIQUE REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_identity_per_sub" UNIQUE ("deployment_id", "sub"));
INSERT INTO "lti_identity" VALUES(1,'teacher',1,1);
INSERT INTO "lti_identity" VALUES(2,'student',1,3);
CREATE TABLE "lti_link" ("id" char(32) NOT NULL PRIMARY KEY, "grading" varchar(16) NOT NULL, "course_id" char(32) NOT NULL REFERENCES "courses_course" ("id") DEFERRABLE INITIALLY DEFERRED, "deployment_id" bigint NOT NULL REFERENCES "lti_deployment" ("id") DEFERRABLE INITIALLY DEFERRED, "quiz_id" char(32) NULL REFERENCES "bank_quiz" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "lti_link" VALUES('4980042619d6480384e6c354ccc667ea','score','25f5141e47fa43afba8d2cf64c081a83',1,'b738126019e24f2880c6421b8d2b4494');
CREATE TABLE "lti_login" ("state" varchar(32) NOT NULL PRIMARY KEY, "nonce" varchar(32) NOT NULL, "proof" varchar(32) NOT NULL, "target_link_uri" text NOT NULL, "deployment_hint" text NOT NULL, "storage_frame" text NOT NULL, "claims" text NULL CHECK ((JSON_VALID("claims") OR "claims" IS NULL)), "created_at" datetime NOT NULL, "registration_id" bigint NOT NULL REFERENCES "lti_registration" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "lti_registration" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "uuid" char(32) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "family" varchar(20) NOT NULL, "addresses" text NOT NULL, "issuer" varchar(255) NOT NULL, "client_id" varchar(255) NOT NULL, "authorize_url" varchar(2000) NOT NULL, "token_url" varchar(2000) NOT NULL, "token_audience" varchar(2000) NOT NULL, "keyset_url" varchar(2000) NOT NULL, "accepts_new_deployments" bool NOT NULL, "allow_private_addresses" bool NOT NULL, "is_active" bool NOT NULL);
INSERT INTO "lti_registration" VALUES(1,'b9323c2d241642b9a2421b781dfe85eb','Example College','canvas','http://127.0.0.1:41941','https://canvas.instructure.com','10000001','http://127.0.0.1:41941/api/lti/authorize_redirect','http://127.0.0.1:41941/login/oauth2/token','','http://127.0.0.1:41941/api/lti/security/jwks',1,1,1);
CREATE TABLE "lti_toolkey" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "private_pem" text NOT NULL, "public_pem" text NOT NULL, "signs_from" datetime NOT NULL, "registration_id" bigint NOT NULL REFERENCES "lti_registration" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "lti_toolkey" VALUES(1,'gAAAAABrOPsOcV410RD_4AmRXoSu5MfjfkUkW962PWhVso-3eOAerAWx3sjK1GLrd9hTnC8Rlm0-2_cYDvb1F4UAwEOTLC57ByoXuJJNaE4EHzIGxlENb86OiGDVW4jnFASWy30awhlOyG0Qqh4CbP8Krj6cBkJoI4LkOWc7tvJtybd6-ahXSlcn3Ehr59FU14OFs6z2awBnPKl6xkFJW9OXajHR4bTrnwweVMBEScdR5DETjK2eYORpVnHGao0azOHX7lVcZ15b-OZzA39fRfINfkb6qdHeII6aUygAebbzAAol1ypu-5ZuXsLxboZOTN3q-63gAJA5qvrZBLXmctjytmB4-gsrmbE1XUXhxxVsbCfNFISiizt6gLURQYnguEEd_lkPvixCq6Ous_nieOUFhfpxfBVu87eOE2yyzIr4V7ehLMWAjOll5WvzQpD5Gpv6lbr1TCQcaArfMJFgX4Pmh0-o8SqFSR7IGbpExbKsnXreJbfzGs0Awlp2WGzm6eaPA0Th9q0E772wo0sooYiUIuGP4ZfsnScRZROXPgMmDBbEusCed3zlvPkdlH6OoEsSMEBmT6MYTTkgMzEb80-PDcJMkuUAiWAEMrat87Jk1Z4GyKrXHhHLU-vfDDTqpyvx5HdJC0UsRRBGq1PsM20-S4UJ82hi_iyjgv1cqy5HApixKr4LKYG5jZa7EST44W0tkj87PJ8oEkZ-9WINqnFUYnxGe3RWF-m14-oZ5vW6q7IRqBk8AF_SHE7cunE1z-Hex3v5XUxAGa3hX1oZwqbC0f0sMfsjvJZ-Xh5kYcgIJXnqq86ihRYmO5sN8MNlKSmY1pFb8KGrLUudGz_wxrCizZsGIA4Aj_gHyvU7CZCs1VcdSDYP2Cn2_5lpn1EiLPvJq-E-XUVle2vec91w6lMDPt2T9aOOJ-n3tMSJfzzNrcM0MB6qO6gwdU52hZQ5E7Wro49BSK0LoScl7duK2Euv6d7gdMcl9AwCfYHysW52Z0JP1GuoeUx78d5vl77Hx67w_mnhq_gqZHnVrItPVS1nCacjp9hhNU__g1OYn_RvIJOCDDBQO4s5lolxEoz8kf5BrD4F4-4seEXOBMHfCDNfRXjCRxtMmj71lFOUClmOnR7XCc9GbLRCfL08Z-KI3rLoUr1mI6JOI55xH4UnovwTJ0OjqBW1VluPqW4xFB11OSPEq4Cleop7ZeTVx8im0APqWag1RWH8vdGarDRifoLE6ijl6Pr3adw9MDp9ZgpGBRbarUB0UmXTPG2m4EDaBIDuu8toy0ShEbgwmmF1m6nUjaVlTW4cqWz_UBxg-v13dshpWrZ2GZLV-OrMEqjYcjvrYk1cIVGkBUVK8LeALv-Ut-a_87N8y_5LCp3lyypUkOBdnhhVIr5oeACrxi-tGOmBVehM_VDuc4_Ph1f2j50ceUoWiAQRgCNOpvTgkWDEIPXSlrR8qgiqN9-XQGOPdbKDmXOPqK4442zZ04-3bBrXsNlcGQKBs2p2e1_KYob8jba5iCQSQZKHWBYhGoumPohrOC3UiAYR-hj5MOqZ6pmJA01J25JOl16ePwrOcuqZ334Pa5iBqihfXQL0mIF-X4w_SusNORHSvUx1YEXCYd7o3jntFodzPHj0WNvznYq6aGq0NRHnii1yuXSXXunMpI8QfJV-TqB5cO0LRHEUvZipHT7MSmtBUrTSHxFrLWC1SXq5WNNUGxx4GhIKIe4TXilqAFtq9emad5d_VACHLikEbXZYyiuix3-UcGJwvHAaV8PCMRoObPcP5XDQv1xs4lYHsdtITFQS-hMlYgyCO3WG4js9PPtX7-4H71UJJfGFrVhrE4R4OCtp4wuEFBWSnV05KpbU7wMuIfDzVeWZypc0wxwX8Xv9ghavxhgD0Xe4B0YVfV2I4TWqV5aVwR5C5vJsq3CKPCHsS3OH2X36httVp-OMhmN_kFuqLhgXGSi3JpeNeYIArkQRirMFpY4SdEODuYPWkvka9h0UMuu7wTGWTvWakWNGJn3i7CVjOlB0JFr-GEPefyYF7SCoLFc-tiKyABbEsJqbdMgua8pAcBtRh3dz0EqLpKHRE1aTvlFFVBdaZk8d2R9c2TKopcIbzuM3y6EgRo97CXb6iPXF916qXcthZUso3zg7StCRxNCwHbibwHIQccwtzegbdkg5tyT4LhKLmuwM-xtXKzCSYLfe5arOLdTf_RMAnoWSkG9eTKtYlljHLR5R3pVBopKQjUpdP6egDe_YG76A8ulEOlvA5zMIayiIJ1iUZOaNiYfiJtuRn_C4mZObAUmaPFZsS0b5FOIlFXvoSXztR6S8l-RTOxGK8U2BvRstp061I8dZOwE142gFqK0=','-----BEGIN PUBLIC KEY-----
MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAwureQgvvVy9k9aJ30SUi
IWt8kCs2O17DF7sfa5758Qwkt+Eu0b7+5d3eymfbdx6HUCAw5oCW4N4X8kA5Py27
Mo5N39OHx9jM6ThkcJgIjdTyZYEUb1G4e1E7DkCH1acTS6W3Ip3GgJSCrbU4QvSs
S+Th2d3+IyyZpniKghKm+0D8qSv1WBHK7tyZ5SQ5RAhVkzfwW48Y5tBeA1n3kLLJ
UiEuYastSX9dCxnVGKMy/I2Uogo7C2cT7sqh6eutzzhTZ5KI6fCji0u6y5+c4qtq
8Pwp4TypJiCu5FBLyEm6oO6tBs18Ba8Lx+ic9Y8h4OH4szvvOdmuowmEoY7MnZ4y
awIDAQAB
-----END PUBLIC KEY-----
','2027-01-02 13:26:38.201339',1);
CREATE TABLE "lti_visit" ("id" char(32) NOT NULL PRIMARY KEY, "claims" text NOT NULL CHECK ((JSON_VALID("claims") OR "claims" IS NULL)), "created_at" datetime NOT NULL, "context_id" bigint NOT NULL REFERENCES "lti_context" ("id") DEFERRABLE INITIALLY DEFERRED, "identity_id" bigint NOT NULL REFERENCES "lti_identity" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "lti_visit" VALUES('acea0992f13946c0b1a7f85373747d3b','{"iss": "https://canvas.instructure.com", "aud": "10000001", "azp": "10000001", "exp": 1798899999.0, "iat": 1798896399.0, "nbf": 0.0, "nonce": "CqozbS1FxZr0DSZGkbe2DAIBmXBY-82I", "sub": "teacher", "name": null, "https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiResourceLinkRequest", "https://purl.imsglobal.org/spec/lti/claim/deployment_id": "1", "https://purl.imsglobal.org/spec/lti/claim/target_link_uri": "http://localhost:8000/lti/launch/", "https://purl.imsglobal.org/spec/lti/claim/roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor", "http://purl.imsglobal.org/vocab/lis/v2/system/person#User"], "https://purl.imsglobal.org/spec/lti/claim/context": {"id": "biology", "title": "Biology"}, "https://purl.imsglobal.org/spec/lti/claim/resource_link": {"id": "menu", "title": null}, "https://purl.imsglobal.org/spec/lti/claim/custom": {}, "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings": null, "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": null, "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice": {"context_memberships_url": "http://127.0.0.1:41941/members/biology"}}','2027-01-02 13:26:39.560528',1,1);
CREATE TABLE "practice_answer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "response" text NOT NULL, "correct" bool NULL, "counts" bool NOT NULL, "appeal" varchar(16) NOT NULL, "created_at" datetime NOT NULL, "attempt_id" char(32) NOT NULL REFERENCES "practice_attempt" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_answer_per_try" UNIQUE ("attempt_id", "number"));
INSERT INTO "practice_answer" VALUES(1,1,'d59bdff7',0,1,'','2027-01-02 13:26:42.076426','3021787f828c4cb4a58235dc6aa85ec0');
INSERT INTO "practice_answer" VALUES(2,1,'ATP',1,1,'','2027-01-02 13:26:42.144469','12b33d1a4e314304ade6c755332320db');
INSERT INTO "practice_answer" VALUES(3,1,'0,1,2',1,1,'','2027-01-02 13:26:42.178349','af0db2435ed04bd295ba8cd4e883f96b');
INSERT INTO "practice_answer" VALUES(4,1,'Contracting uses a great deal of ATP, which mitochondria make.',1,1,'','2027-01-02 13:26:42.204253','4b00d68908c749c78f969658cb8555a0');
INSERT INTO "practice_answer" VALUES(5,1,'d59bdff7',0,1,'','2027-01-02 13:26:42.305014','f932ed7810724c159dfa3b94f90abb83');
INSERT INTO "practice_answer" VALUES(6,1,'ATP',1,1,'','2027-01-02 13:26:42.352062','1da29fc807fd4f198963d0310fbf5ba8');
CREATE TABLE "practice_attempt" ("id" char(32) NOT NULL PRIMARY KEY, "seed" integer unsigned NOT NULL CHECK ("seed" >= 0), "is_open" bool NOT NULL, "revealed" bool NOT NULL, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "practice_run" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "practice_attempt" VALUES('3021787f828c4cb4a58235dc6aa85ec0',1823839213,0,0,5,1);
INSERT INTO "practice_attempt" VALUES('12b33d1a4e314304ade6c755332320db',1037026281,0,0,2,1);
INSERT INTO "practice_attempt" VALUES('af0db2435ed04bd295ba8cd4e883f96b',1611642458,0,0,3,1);
INSERT INTO "practice_attempt" VALUES('4b00d68908c749c78f969658cb8555a0',2026678060,0,0,4,1);
INSERT INTO "practice_attempt" VALUES('f932ed7810724c159dfa3b94f90abb83',1856359465,0,0,5,2);
INSERT INTO "practice_attempt" VALUES('1da29fc807fd4f198963d0310fbf5ba8',97101547,1,0,2,2);
CREATE TABLE "practice_classsetup" ("course_class_id" char(32) NOT NULL PRIMARY KEY REFERENCES "courses_courseclass" ("id") DEFERRABLE INITIALLY DEFERRED, "link_token" varchar(32) NOT NULL, "time_zone" varchar(64) NOT NULL, "next_look_at" datetime NULL);
INSERT INTO "practice_classsetup" VALUES('767d77449a154af6989fb0eb36ab55aa','','UTC','2027-01-02 13:27:42.083096');
INSERT INTO "practice_classsetup" VALUES('f61ad6a9dfc04a21baf6dd68c9bea98c','esynw3tVkwCa5a0r','UTC','2027-01-02 13:27:42.306357');
CREATE TABLE "practice_flag" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "cause" varchar(16) NOT NULL, "evidence" text NOT NULL, "created_at" datetime NOT NULL, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_flag_per_cause" UNIQUE ("version_id", "cause"));
CREATE TABLE "practice_opening" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "module" text NOT NULL, "opens_on" date NULL, "course_class_id" char(32) NOT NULL REFERENCES "courses_courseclass" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_opening_per_module" UNIQUE ("course_class_id", "module"));
INSERT INTO "practice_opening" VALUES(1,'matter',NULL,'f61ad6a9dfc04a21baf6dd68c9bea98c');
INSERT INTO "practice_opening" VALUES(2,'energy',NULL,'f61ad6a9dfc04a21baf6dd68c9bea98c');
INSERT INTO "practice_opening" VALUES(3,'cells',NULL,'f61ad6a9dfc04a21baf6dd68c9bea98c');
INSERT INTO "practice_opening" VALUES(4,'ecosystems',NULL,'f61ad6a9dfc04a21baf6dd68c9bea98c');
CREATE TABLE "practice_report" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "note" text NOT NULL, "is_open" bool NOT NULL, "created_at" datetime NOT NULL, "attempt_id" char(32) NOT NULL UNIQUE REFERENCES "practice_attempt" ("id") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NOT NULL REFERENCES "bank_version" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "practice_report" VALUES(1,'The second option is right too.',1,'2027-01-02 13:26:42.339081','f932ed7810724c159dfa3b94f90abb83',5);
CREATE TABLE "practice_resumecode" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "code" text NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "user_id" bigint NOT NULL UNIQUE REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "practice_resumecode" VALUES(1,'gAAAAABrOPsSa6EI639fCzfpIkFe9REXSmwz-Vgf5Yvy-G-2EiWjnfVr1CMNybDmh31JZgedIBqfC8mgnD1FU7f35VHBd9QQDw==','ad982956bfa30b0c25be60792d140a8c93e75636e85c2b5dd3b6299030cf731a',4);
CREATE TABLE "practice_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "modules" text NOT NULL CHECK ((JSON_VALID("modules") OR "modules" IS NULL)), "beyond_mastery" bool NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "course_class_id" char(32) NOT NULL REFERENCES "courses_courseclass" ("id") DEFERRABLE INITIALLY DEFERRED, "quiz_id" char(32) NULL REFERENCES "bank_quiz" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" bigint NOT NULL REFERENCES "accounts_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_run_per_number" UNIQUE ("user_id", "course_class_id", "quiz_id", "number"));
INSERT INTO "practice_run" VALUES(1,1,'[]',0,'2027-01-02 13:26:42.025343','2027-01-02 13:26:42.211555','767d77449a154af6989fb0eb36ab55aa','b738126019e24f2880c6421b8d2b4494',3);
INSERT INTO "practice_run" VALUES(2,1,'[]',0,'2027-01-02 13:26:42.291189',NULL,'f61ad6a9dfc04a21baf6dd68c9bea98c','b738126019e24f2880c6421b8d2b4494',4);
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "accounts_signinattempt_key_d95644c8" ON "accounts_signinattempt" ("key");
CREATE INDEX "accounts_signinattempt_made_at_0ab076ed" ON "accounts_signinattempt" ("made_at");
CREATE UNIQUE INDEX "accounts_user_groups_user_id_group_id_59c0b32f_uniq" ON "accounts_user_groups" ("user_id", "group_id");
CREATE INDEX "accounts_user_groups_user_id_52b62117" ON "accounts_user_groups" ("user_id");
CREATE INDEX "accounts_user_groups_group_id_bd11a704" ON "accounts_user_groups" ("group_id");
CREATE UNIQUE INDEX "accounts_user_user_permissions_user_id_permission_id_2ab516c2_uniq" ON "accounts_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "accounts_user_user_permissions_user_id_e4f0a161" ON "accounts_user_user_permissions" ("user_id");
CREATE INDEX "accounts_user_user_permissions_permission_id_113bb443" ON "accounts_user_user_permissions" ("permission_id");
CREATE INDEX "accounts_apitoken_user_id_bbee13e0" ON "accounts_apitoken" ("user_id");
CREATE INDEX "accounts_signinlink_user_id_a6b02f6b" ON "accounts_signinlink" ("user_id");
CREATE INDEX "django_admin_log_content_type_id_c4bce8eb" ON "django_admin_log" ("content_type_id");
CREATE INDEX "django_admin_log_user_id_c564eba6" ON "django_admin_log" ("user_id");
CREATE INDEX "courses_concept_course_id_8b0613c9" ON "courses_concept" ("course_id");
CREATE INDEX "courses_courseclass_course_id_31079432" ON "courses_courseclass" ("course_id");
CREATE INDEX "courses_import_course_id_5e3e5c8c" ON "courses_import" ("course_id");
CREATE INDEX "courses_invitation_course_id_114d9430" ON "courses_invitation" ("course_id");
CREATE INDEX "courses_invitation_created_by_id_9d2b6a26" ON "courses_invitation" ("created_by_id");
CREATE INDEX "courses_objective_added_to_id_b2b4a4f3" ON "courses_objective" ("added_to_id");
CREATE INDEX "courses_objective_snapshot_id_1cd39cc8" ON "courses_objective" ("snapshot_id");
CREATE INDEX "courses_ownquestion_snapshot_id_980c1f63" ON "courses_ownquestion" ("snapshot_id");
CREATE INDEX "courses_placement_passage_id_acca85c2" ON "courses_placement" ("passage_id");
CREATE INDEX "courses_placement_snapshot_id_07966802" ON "courses_placement" ("snapshot_id");
CREATE INDEX "courses_upload_course_id_b958e9bd" ON "courses_upload" ("course_id");
CREATE INDEX "courses_upload_imported_in_id_c8edf113" ON "courses_upload" ("imported_in_id");
CREATE INDEX "courses_upload_uploaded_by_id_1879aeba" ON "courses_upload" ("uploaded_by_id");
CREATE UNIQUE INDEX "one_role_in_a_course" ON "courses_membership" ("user_id", "course_id") WHERE "course_class_id" IS NULL;
CREATE INDEX "courses_membership_course_id_00ebbfee" ON "courses_membership" ("course_id");
CREATE INDEX "courses_membership_course_class_id_3965b705" ON "courses_membership" ("course_class_id");
CREATE INDEX "courses_membership_user_id_8fba81e4" ON "courses_membership" ("user_id");
CREATE INDEX "courses_passage_course_id_e081daf4" ON "courses_passage" ("course_id");
CREATE INDEX "placements_by_section" ON "courses_placement" ("snapshot_id", "section");
CREATE INDEX "courses_section_snapshot_id_8266184b" ON "courses_section" ("snapshot_id");
CREATE INDEX "courses_sectionchoice_course_id_7ad55d50" ON "courses_sectionchoice" ("course_id");
CREATE INDEX "bank_quiz_course_id_f78b290c" ON "bank_quiz" ("course_id");
CREATE INDEX "bank_review_question_id_3b842ac8" ON "bank_review" ("question_id");
CREATE INDEX "bank_review_user_id_62cc7b03" ON "bank_review" ("user_id");
CREATE INDEX "bank_review_approved_before_id_57e3a1ba" ON "bank_review" ("approved_before_id");
CREATE INDEX "bank_review_latest_before_id_3509bbad" ON "bank_review" ("latest_before_id");
CREATE INDEX "bank_review_version_id_71e956df" ON "bank_review" ("version_id");
CREATE INDEX "bank_question_job_id_f55b5414" ON "bank_question" ("job_id");
CREATE INDEX "bank_question_course_id_4c2a87f8" ON "bank_question" ("course_id");
CREATE INDEX "bank_question_passage_id_720867f8" ON "bank_question" ("passage_id");
CREATE UNIQUE INDEX "one_quiz_per_module" ON "bank_quiz" ("course_id", "module") WHERE NOT ("module" = '');
CREATE INDEX "bank_delivery_sent_by_id_4ae5d0cd" ON "bank_delivery" ("sent_by_id");
CREATE INDEX "bank_delivery_quiz_id_e4fde67c" ON "bank_delivery" ("quiz_id");
CREATE INDEX "bank_version_fingerprint_2edb7022" ON "bank_version" ("fingerprint");
CREATE INDEX "bank_version_author_id_a81e7899" ON "bank_version" ("author_id");
CREATE INDEX "bank_version_question_id_1c371554" ON "bank_version" ("question_id");
CREATE INDEX "bank_score_version_id_ce83bd0c" ON "bank_score" ("version_id");
CREATE INDEX "reviews_by_batch" ON "bank_review" ("batch", "question_id");
CREATE INDEX "bank_quizitem_question_id_608fd2a9" ON "bank_quizitem" ("question_id");
CREATE INDEX "bank_quizitem_quiz_id_7f108c0e" ON "bank_quizitem" ("quiz_id");
CREATE INDEX "bank_quizitem_version_id_77b04786" ON "bank_quizitem" ("version_id");
CREATE INDEX "queue_by_status" ON "bank_question" ("course_id", "status", "rank" DESC, "id");
CREATE INDEX "queue" ON "bank_question" ("course_id", "rank" DESC, "id");
CREATE INDEX "lti_link_course_id_fd8a1427" ON "lti_link" ("course_id");
CREATE INDEX "lti_link_deployment_id_f6d1737b" ON "lti_link" ("deployment_id");
CREATE INDEX "lti_link_quiz_id_489b7717" ON "lti_link" ("quiz_id");
CREATE UNIQUE INDEX "one_registration_per_client" ON "lti_registration" ("issuer", "client_id") WHERE NOT ("client_id" = '');
CREATE INDEX "lti_login_created_at_ab02dcf1" ON "lti_login" ("created_at");
CREATE INDEX "lti_login_registration_id_1441ef8d" ON "lti_login" ("registration_id");
CREATE INDEX "lti_toolkey_registration_id_01d4da51" ON "lti_toolkey" ("registration_id");
CREATE INDEX "lti_visit_created_at_723ba2e8" ON "lti_visit" ("created_at");
CREATE INDEX "lti_visit_context_id_ea33e9d9" ON "lti_visit" ("context_id");
CREATE INDEX "lti_visit_identity_id_8774e82f" ON "lti_visit" ("identity_id");
CREATE INDEX "lti_context_deployment_id_757220e6" ON "lti_context" ("deployment_id");
CREATE INDEX "lti_identity_deployment_id_5192f130" ON "lti_identity" ("deployment_id");
CREATE INDEX "lti_grade_context_id_7f2f9b8a" ON "lti_grade" ("context_id");
CREATE INDEX "lti_grade_identity_id_51cfcb20" ON "lti_grade" ("identity_id");
CREATE INDEX "lti_grade_link_id_a562d253" ON "lti_grade" ("link_id");
CREATE INDEX "lti_deployment_registration_id_a5699cec" ON "lti_deployment" ("registration_id");
CREATE INDEX "canvas_apikey_registration_id_5c4db5ab" ON "canvas_apikey" ("registration_id");
CREATE INDEX "canvas_canvascourse_course_id_b6388f52" ON "canvas_canvascourse" ("course_id");
CREATE INDEX "canvas_canvascourse_key_id_fc0a5b80" ON "canvas_canvascourse" ("key_id");
CREATE INDEX "canvas_grant_key_id_b57e96d2" ON "canvas_grant" ("key_id");
CREATE INDEX "canvas_grant_user_id_d3244635" ON "canvas_grant" ("user_id");
CREATE INDEX "canvas_pushedquiz_canvas_course_id_09c7a863" ON "canvas_pushedquiz" ("canvas_course_id");
CREATE INDEX "canvas_pushedquiz_quiz_id_1b9abacf" ON "canvas_pushedquiz" ("quiz_id");
CREATE INDEX "jobs_job_state_092962_idx" ON "jobs_job" ("state", "queue");
CREATE INDEX "jobs_job_course__b24e7d_idx" ON "jobs_job" ("course_id", "queue", "served_at");
CREATE INDEX "jobs_job_key_4f16bc_idx" ON "jobs_job" ("key", "created_at");
CREATE UNIQUE INDEX "one_queued_job_per_request" ON "jobs_job" ("fingerprint") WHERE "state" = 'queued';
CREATE UNIQUE INDEX "one_running_job_per_key" ON "jobs_job" ("key") WHERE ("state" = 'running' AND NOT ("key" = ''));
CREATE INDEX "jobs_work_state_d7f2e7_idx" ON "jobs_work" ("state", "job_id");
CREATE INDEX "jobs_job_course_id_aa3dc975" ON "jobs_job" ("course_id");
CREATE INDEX "jobs_job_requested_by_id_b12e9296" ON "jobs_job" ("requested_by_id");
CREATE INDEX "jobs_work_token_7914a1e4" ON "jobs_work" ("token");
CREATE INDEX "jobs_work_job_id_1720cede" ON "jobs_work" ("job_id");
CREATE UNIQUE INDEX "one_class_per_link" ON "practice_classsetup" ("link_token") WHERE NOT ("link_token" = '');
CREATE INDEX "practice_report_version_id_3ae95fbe" ON "practice_report" ("version_id");
CREATE INDEX "practice_attempt_version_id_43a2a45c" ON "practice_attempt" ("version_id");
CREATE INDEX "practice_attempt_run_id_ce9c8094" ON "practice_attempt" ("run_id");
CREATE INDEX "appealed_answers" ON "practice_answer" ("appeal") WHERE NOT ("appeal" = '');
CREATE INDEX "practice_flag_version_id_dd30d6f8" ON "practice_flag" ("version_id");
CREATE INDEX "practice_opening_course_class_id_b0ec44e3" ON "practice_opening" ("course_class_id");
CREATE INDEX "practice_run_course_class_id_f78dde69" ON "practice_run" ("course_class_id");
CREATE INDEX "practice_run_quiz_id_c5dbc89b" ON "practice_run" ("quiz_id");
CREATE INDEX "practice_run_user_id_a8f0e725" ON "practice_run" ("user_id");
CREATE UNIQUE INDEX "one_run_of_the_course" ON "practice_run" ("user_id", "course_class_id") WHERE "number" = 0;
CREATE UNIQUE INDEX "one_question_at_a_time" ON "practice_attempt" ("run_id") WHERE "is_open";
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',25);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',52);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',208);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('django_admin_log',0);
INSERT INTO "sqlite_sequence" VALUES('courses_passage',22);
INSERT INTO "sqlite_sequence" VALUES('courses_section',14);
INSERT INTO "sqlite_sequence" VALUES('courses_sectionchoice',1);
INSERT INTO "sqlite_sequence" VALUES('bank_question',7);
INSERT INTO "sqlite_sequence" VALUES('bank_delivery',1);
INSERT INTO "sqlite_sequence" VALUES('bank_version',8);
INSERT INTO "sqlite_sequence" VALUES('bank_score',21);
INSERT INTO "sqlite_sequence" VALUES('bank_quizitem',4);
INSERT INTO "sqlite_sequence" VALUES('lti_context',1);
INSERT INTO "sqlite_sequence" VALUES('lti_identity',2);
INSERT INTO "sqlite_sequence" VALUES('lti_grade',1);
INSERT INTO "sqlite_sequence" VALUES('lti_deployment',1);
INSERT INTO "sqlite_sequence" VALUES('canvas_grant',1);
INSERT INTO "sqlite_sequence" VALUES('canvas_pushedquiz',1);
INSERT INTO "sqlite_sequence" VALUES('practice_run',2);
INSERT INTO "sqlite_sequence" VALUES('lti_registration',1);
INSERT INTO "sqlite_sequence" VALUES('lti_toolkey',1);
INSERT INTO "sqlite_sequence" VALUES('accounts_user',4);
INSERT INTO "sqlite_sequence" VALUES('courses_membership',4);
INSERT INTO "sqlite_sequence" VALUES('jobs_work',21);
INSERT INTO "sqlite_sequence" VALUES('courses_invitation',1);
INSERT INTO "sqlite_sequence" VALUES('courses_upload',1);
INSERT INTO "sqlite_sequence" VALUES('courses_import',1);
INSERT INTO "sqlite_sequence" VALUES('courses_placement',16);
INSERT INTO "sqlite_sequence" VALUES('courses_objective',8);
INSERT INTO "sqlite_sequence" VALUES('courses_ownquestion',4);
INSERT INTO "sqlite_sequence" VALUES('bank_review',7);
INSERT INTO "sqlite_sequence" VALUES('practice_answer',6);
INSERT INTO "sqlite_sequence" VALUES('practice_opening',4);
INSERT INTO "sqlite_sequence" VALUES('practice_resumecode',1);
INSERT INTO "sqlite_sequence" VALUES('practice_report',1);
INSERT INTO "sqlite_sequence" VALUES('canvas_apikey',1);
INSERT INTO "sqlite_sequence" VALUES('courses_concept',1);
INSERT INTO "sqlite_sequence" VALUES('accounts_apitoken',1);
COMMIT;
