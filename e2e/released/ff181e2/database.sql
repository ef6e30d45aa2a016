--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: search; Type: COLLATION; Schema: public; Owner: -
--

CREATE COLLATION public.search (provider = libc, locale = 'C.utf8');


--
-- Name: Approval; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public."Approval" AS ENUM (
    'pending',
    'granted'
);


--
-- Name: AttemptKind; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public."AttemptKind" AS ENUM (
    'initial',
    'retry',
    'continue'
);


--
-- Name: Status; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public."Status" AS ENUM (
    'connecting',
    'streaming',
    'awaiting_approval',
    'completed',
    'incomplete',
    'interrupted',
    'failed_before_output',
    'cancelled'
);


--
-- Name: ToolCallState; Type: TYPE; Schema: public; Owner: -
--

CREATE TYPE public."ToolCallState" AS ENUM (
    'requested',
    'started',
    'succeeded',
    'failed',
    'denied',
    'invalid',
    'abandoned',
    'unknown'
);


--
-- Name: delete_events(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.delete_events() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
  DELETE FROM "Event" WHERE "attemptId" = OLD."id";
  RETURN NULL;
END $$;


--
-- Name: denied_to(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.denied_to(person text) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN ARRAY(
    SELECT r.resource FROM "AccessRule" r JOIN "User" u ON u.id = person
    WHERE (u.role = 'admin' OR u.id = ANY (r."userIds") OR u.groups && r.groups) IS NOT TRUE
    UNION ALL
    SELECT 'everything' FROM "User" WHERE id = person AND banned
  );
END $$;


--
-- Name: events_of(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.events_of(attempt uuid) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET search_path TO '$user', 'public'
    AS $$
BEGIN
  RETURN (SELECT json_agg(data ORDER BY seq) FROM "Event" WHERE "attemptId" = attempt);
END $$;


--
-- Name: keep_last_admin(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.keep_last_admin() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('last admin'));
  IF NOT EXISTS (SELECT FROM "User" WHERE role = 'admin' AND banned IS NOT TRUE) THEN
    RAISE EXCEPTION 'the last admin must stay' USING ERRCODE = 'HF001';
  END IF;
  RETURN NULL;
END $$;


--
-- Name: refuse_change_to_final_attempt(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_change_to_final_attempt() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'attempt % is final', OLD."id" USING ERRCODE = 'check_violation';
END $$;


--
-- Name: search_keys(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.search_keys(content text) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    SET search_path TO '$user', 'public'
    AS $$
BEGIN
  IF octet_length(content) > 100000 THEN RETURN '{*}'; END IF;
  RETURN ARRAY(
    SELECT left(word[1], letters) FROM
      regexp_matches(lower(content COLLATE search), '[^\W_' || search_unspaced() || ']{3,}|[' || search_unspaced() || ']', 'g') word,
      (VALUES (3), (6)) lengths (letters)
    WHERE letters = 3 OR length(word[1]) >= letters
  );
END $$;


--
-- Name: search_unspaced(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.search_unspaced() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN '\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF66-\uFF9F\U00020000-\U0003FFFF'::text;


--
-- Name: search_pattern(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.search_pattern(typed text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (CASE WHEN ((typed COLLATE public.search) ~ (('^[^\W_'::text || public.search_unspaced()) || ']'::text)) THEN (('(?:^|[\W_'::text || public.search_unspaced()) || '])'::text) ELSE ''::text END || regexp_replace(lower((typed COLLATE public.search)), '[!-/:-@[-`{-~]'::text, '\\\&'::text, 'g'::text));


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: AccessRule; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."AccessRule" (
    resource text NOT NULL,
    "userIds" text[],
    groups text[]
);


--
-- Name: Account; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Account" (
    id text NOT NULL,
    "userId" text NOT NULL,
    "accountId" text NOT NULL,
    "providerId" text NOT NULL,
    password text,
    "accessToken" text,
    "refreshToken" text,
    "idToken" text,
    "accessTokenExpiresAt" timestamp(3) without time zone,
    "refreshTokenExpiresAt" timestamp(3) without time zone,
    scope text,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "updatedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: ApiKey; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."ApiKey" (
    id uuid NOT NULL,
    "userId" text NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    start text NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL,
    "lastUsedAt" timestamp(3) without time zone
);


--
-- Name: Attachment; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Attachment" (
    id uuid NOT NULL,
    name text NOT NULL,
    "mediaType" text NOT NULL,
    size integer NOT NULL,
    tokens integer NOT NULL,
    text text,
    data bytea NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "userId" text NOT NULL,
    "conversationId" uuid
);
ALTER TABLE ONLY public."Attachment" ALTER COLUMN data SET STORAGE EXTERNAL;


--
-- Name: Attempt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Attempt" (
    id uuid NOT NULL,
    status public."Status" DEFAULT 'connecting'::public."Status" NOT NULL,
    reason text,
    outcome text,
    "lastSeq" integer DEFAULT 0 NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    reasoning text DEFAULT ''::text NOT NULL,
    refusal text DEFAULT ''::text NOT NULL,
    structured json,
    diagnostics jsonb DEFAULT '{}'::jsonb NOT NULL,
    "turnId" uuid NOT NULL,
    "conversationId" uuid NOT NULL,
    "userId" text NOT NULL,
    kind public."AttemptKind" NOT NULL,
    "continuesId" uuid,
    model text NOT NULL,
    "ownerId" uuid,
    epoch integer DEFAULT 1 NOT NULL,
    "requestKey" text,
    "requestHash" text,
    "providerSeq" double precision,
    "createdAt" timestamp(3) without time zone DEFAULT timezone('UTC'::text, now()) NOT NULL,
    "firstDeltaAt" timestamp(3) without time zone,
    "lastDeltaAt" timestamp(3) without time zone,
    "endedAt" timestamp(3) without time zone,
    CONSTRAINT "Attempt_ended_when_final" CHECK ((("endedAt" IS NULL) = (status = ANY (ARRAY['connecting'::public."Status", 'streaming'::public."Status", 'awaiting_approval'::public."Status"]))))
);


--
-- Name: AttemptRecord; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."AttemptRecord" (
    id uuid NOT NULL,
    "endedAt" timestamp(3) without time zone NOT NULL,
    "userId" text NOT NULL,
    model text NOT NULL,
    lab boolean NOT NULL,
    kind public."AttemptKind" NOT NULL,
    continues boolean NOT NULL,
    status public."Status" NOT NULL,
    reason text,
    outcome text,
    problem text,
    "httpStatus" integer,
    "terminalType" text,
    "responseId" text,
    "lastSeq" integer NOT NULL,
    "providerSeq" double precision,
    characters integer NOT NULL,
    "firstDeltaMs" double precision,
    "silenceMs" double precision,
    "reusedCalls" integer NOT NULL,
    "inputTokens" double precision NOT NULL,
    "outputTokens" double precision NOT NULL,
    estimated boolean NOT NULL,
    cost double precision,
    pending boolean NOT NULL
);


--
-- Name: AuditEntry; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."AuditEntry" (
    id integer NOT NULL,
    at timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    target text DEFAULT ''::text NOT NULL,
    detail text DEFAULT ''::text NOT NULL
);


--
-- Name: AuditEntry_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public."AuditEntry_id_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: AuditEntry_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public."AuditEntry_id_seq" OWNED BY public."AuditEntry".id;


--
-- Name: Conversation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Conversation" (
    id uuid NOT NULL,
    "userId" text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    "titlePending" boolean DEFAULT false NOT NULL,
    "headAttemptId" uuid,
    pinned boolean DEFAULT false NOT NULL,
    archived boolean DEFAULT false NOT NULL,
    lab boolean DEFAULT false NOT NULL,
    "requestKey" text,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "updatedAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);


--
-- Name: DailyFigure; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."DailyFigure" (
    day timestamp(3) without time zone NOT NULL,
    model text NOT NULL,
    figure text NOT NULL,
    value text NOT NULL,
    attempts integer NOT NULL
);


--
-- Name: DailyUsage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."DailyUsage" (
    day timestamp(3) without time zone NOT NULL,
    "userId" text NOT NULL,
    model text NOT NULL,
    attempts integer NOT NULL,
    "inputTokens" double precision NOT NULL,
    "outputTokens" double precision NOT NULL,
    cost double precision NOT NULL,
    estimated integer NOT NULL,
    unpriced integer NOT NULL
);


--
-- Name: Event; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Event" (
    "attemptId" uuid NOT NULL,
    seq integer NOT NULL,
    data json NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');


--
-- Name: Instructions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Instructions" (
    id text NOT NULL,
    text text NOT NULL,
    "userId" text
);


--
-- Name: Invitation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Invitation" (
    id uuid NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    hash text NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: Invoice; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Invoice" (
    id uuid NOT NULL,
    number integer NOT NULL,
    "userId" text NOT NULL,
    "conversationId" uuid NOT NULL,
    customer text NOT NULL,
    amount double precision NOT NULL,
    description text NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);


--
-- Name: Invoice_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public."Invoice_number_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: Invoice_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public."Invoice_number_seq" OWNED BY public."Invoice".number;


--
-- Name: LabRun; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."LabRun" (
    id uuid NOT NULL,
    record json NOT NULL,
    playing boolean DEFAULT true NOT NULL,
    "cutAsked" boolean DEFAULT false NOT NULL,
    "updatedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: Lease; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Lease" (
    "processId" uuid NOT NULL,
    "expiresAt" timestamp(3) with time zone NOT NULL
);


--
-- Name: PasswordTries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."PasswordTries" (
    key text NOT NULL,
    count integer NOT NULL,
    "resetsAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: Preset; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Preset" (
    id uuid NOT NULL,
    name text NOT NULL,
    prompt text NOT NULL,
    model text,
    tools json,
    shared boolean DEFAULT false NOT NULL,
    "userId" text NOT NULL
);


--
-- Name: Session; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Session" (
    id text NOT NULL,
    "userId" text NOT NULL,
    token text NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL,
    "ipAddress" text,
    "userAgent" text,
    "impersonatedBy" text,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "updatedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: Setting; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Setting" (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: Share; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Share" (
    id uuid NOT NULL,
    "conversationId" uuid NOT NULL,
    "headAttemptId" uuid NOT NULL,
    "attemptIds" uuid[],
    "sharedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: ToolCall; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."ToolCall" (
    id uuid NOT NULL,
    "attemptId" uuid NOT NULL,
    name text NOT NULL,
    "toolId" text NOT NULL,
    arguments text NOT NULL,
    whole boolean NOT NULL,
    "sideEffects" boolean NOT NULL,
    state public."ToolCallState" NOT NULL,
    result text,
    reused boolean DEFAULT false NOT NULL,
    resolved boolean DEFAULT false NOT NULL,
    approval public."Approval",
    earlier jsonb DEFAULT '[]'::jsonb NOT NULL,
    "heardAt" timestamp(3) without time zone,
    "idempotencyKey" text NOT NULL,
    "claimedKey" text,
    "rerunBy" uuid,
    round integer NOT NULL,
    "position" integer NOT NULL,
    "textOffset" integer NOT NULL,
    "providerCallId" text NOT NULL,
    "providerItems" json
);


--
-- Name: Turn; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Turn" (
    id uuid NOT NULL,
    "conversationId" uuid NOT NULL,
    "followsId" uuid,
    depth integer NOT NULL,
    text text NOT NULL,
    schema json,
    attachments json DEFAULT '[]'::json NOT NULL,
    "presetId" uuid,
    "createdAt" timestamp(3) without time zone DEFAULT timezone('UTC'::text, now()) NOT NULL
);


--
-- Name: User; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."User" (
    id text NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    "emailVerified" boolean DEFAULT false NOT NULL,
    image text,
    role text,
    banned boolean DEFAULT false,
    "banReason" text,
    "banExpires" timestamp(3) without time zone,
    groups text[] DEFAULT ARRAY[]::text[],
    "signedInAt" timestamp(3) without time zone,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "updatedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: Verification; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public."Verification" (
    id text NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "updatedAt" timestamp(3) without time zone NOT NULL
);


--
-- Name: _prisma_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);


--
-- Name: AuditEntry id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."AuditEntry" ALTER COLUMN id SET DEFAULT nextval('public."AuditEntry_id_seq"'::regclass);


--
-- Name: Invoice number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Invoice" ALTER COLUMN number SET DEFAULT nextval('public."Invoice_number_seq"'::regclass);


--
-- Data for Name: AccessRule; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: Account; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Account" VALUES ('c046c7a7-5a0d-444b-b4de-3a395ef85e7a', '02e148ac-8cc6-4706-a789-e3a2a1da881d', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'credential', 'c380fb5e744f19e205b1490ab71810ad:48b3151b1d0a623da157f8621c312014179883b683ea038b07e98fd100e98252c8af21dbdc08a49443b3e93b9f27144ba73c147623982ec3aa3a10bc56f13dcc', NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 16:20:16.666', '2027-01-02 16:20:16.666');
INSERT INTO public."Account" VALUES ('Fv6GkktxKbF51o7cuDzC05BvIrG2wugI', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'credential', '74e24f5d1627b1061b48d2e13ead914c:2bd2e322ddf0dafefe5f637188a3fe33bbaf1c1a83aea1fd96abe29909858ba570b3f752d16a2e78d460d13aa843774351d0dabbd532a8b4beb95b4b9213722f', NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 16:20:18.56', '2027-01-02 16:20:18.56');


--
-- Data for Name: ApiKey; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."ApiKey" VALUES ('861d7ba5-55ff-4cee-a721-02f7b2178aa5', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'Script', 'R1CHQnH5vdMtHA7MCvY0ESayPEW7GC8lcIlGUorLNU8', 'hf_vAPQ', '2027-01-02 16:20:18.761', '2999-01-01 00:00:00', NULL);


--
-- Data for Name: Attachment; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Attachment" VALUES ('799d94a2-155b-4616-9ded-bebffed6f565', 'dot.png', 'image/png', 70, 1500, NULL, '\x89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000d4944415478da6364f8cf500f00038601805a347d6b0000000049454e44ae426082', '2027-01-02 16:20:24.573', '02e148ac-8cc6-4706-a789-e3a2a1da881d', '145dd504-3217-440e-a9fa-cb02ac8bbf70');
INSERT INTO public."Attachment" VALUES ('5806e4af-cc27-4a68-8866-83f2529c85cb', 'chart.pdf', 'application/pdf', 523, 15, '[Page 1]
Depth 4 m', '\x255044462d312e340a312030206f626a0a3c3c2f547970652f436174616c6f672f50616765732032203020523e3e0a656e646f626a0a322030206f626a0a3c3c2f547970652f50616765732f436f756e7420312f4b6964735b33203020525d3e3e0a656e646f626a0a332030206f626a0a3c3c2f547970652f506167652f506172656e742032203020522f4d65646961426f785b30203020353935203834325d2f5265736f75726365733c3c2f466f6e743c3c2f463c3c2f537562747970652f54797065312f42617365466f6e742f48656c7665746963613e3e3e3e3e3e2f436f6e74656e74735b3420302052205d3e3e0a656e646f626a0a342030206f626a0a3c3c2f4c656e6774682034372f46696c7465722f466c6174654465636f64653e3e0a73747265616d0a789c730a51d0775330345208495330355030373050084951d070492d28c9503051c8d55408c952700d0100b32d097b0a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303534203030303030206e200a30303030303030313035203030303030206e200a30303030303030323439203030303030206e200a747261696c65720a3c3c2f53697a6520352f526f6f742031203020523e3e0a7374617274787265660a3336330a2525454f460a', '2027-01-02 16:20:24.893', '02e148ac-8cc6-4706-a789-e3a2a1da881d', '145dd504-3217-440e-a9fa-cb02ac8bbf70');
INSERT INTO public."Attachment" VALUES ('88c7e960-0776-4ea9-a550-5ec55b92d7a0', 'log é.txt', 'text/plain', 12, 13, 'Wind:
NW 4
', '\x57696e643a0d0a4e5720340a', '2027-01-02 16:20:24.915', '02e148ac-8cc6-4706-a789-e3a2a1da881d', '145dd504-3217-440e-a9fa-cb02ac8bbf70');


--
-- Data for Name: Attempt; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Attempt" VALUES ('3093ead9-08ff-4087-b486-520a9ce4c04b', 'interrupted', 'no_terminal', NULL, 7, 'Tides	come ''twice'' \ a', 'The moon.', '', NULL, '{"usage": {"estimated": true, "inputTokens": 83, "outputTokens": 9}, "silenceMs": 17, "responseId": "resp_mock_1", "providerSeq": 10, "firstDeltaMs": 57, "toolsOffered": 1}', '8809c848-33ea-4c4a-9a8c-d86f1c32c505', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 10, '2027-01-02 16:20:18.96', '2027-01-02 16:20:19.017', '2027-01-02 16:20:19.017', '2027-01-02 16:20:19.034');
INSERT INTO public."Attempt" VALUES ('307ffa88-0ce1-42e3-b489-742719fbaaa8', 'completed', NULL, 'message', 18, 'Charging. Done.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 182, "outputTokens": 5}, "silenceMs": 4, "responseId": "resp_mock_15", "providerSeq": 4, "firstDeltaMs": 31, "terminalType": "response.completed", "toolsOffered": 1}', '33f5fa28-f7c2-4dd8-8dd5-383cf00c1339', '48ac1bd8-e305-436f-a7a0-57a5a9791d1f', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 2, NULL, NULL, 4, '2027-01-02 16:20:20.632', '2027-01-02 16:20:20.663', '2027-01-02 16:20:20.909', '2027-01-02 16:20:20.916');
INSERT INTO public."Attempt" VALUES ('c8a49bf5-2953-479f-8051-377697a90328', 'completed', NULL, 'message', 6, ' day.

潮', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 144, "outputTokens": 4}, "silenceMs": 7, "responseId": "resp_mock_2", "providerSeq": 4, "firstDeltaMs": 80, "terminalType": "response.completed", "toolsOffered": 1}', '8809c848-33ea-4c4a-9a8c-d86f1c32c505', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'continue', '3093ead9-08ff-4087-b486-520a9ce4c04b', 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.214', '2027-01-02 16:20:19.294', '2027-01-02 16:20:19.294', '2027-01-02 16:20:19.308');
INSERT INTO public."Attempt" VALUES ('e04c4ff9-c7f7-437a-9faa-cb1f5d4a3798', 'completed', NULL, 'message', 6, '{"knots": 12.5}', '', '', '{"state":"valid","value":{"knots":12.5}}', '{"usage": {"estimated": true, "inputTokens": 128, "outputTokens": 5}, "silenceMs": 10, "responseId": "resp_mock_10", "providerSeq": 4, "firstDeltaMs": 25, "terminalType": "response.completed", "toolsOffered": 1}', '99c781bb-5a48-4a4b-9de5-0e0bf71467ff', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:20.127', '2027-01-02 16:20:20.152', '2027-01-02 16:20:20.152', '2027-01-02 16:20:20.246');
INSERT INTO public."Attempt" VALUES ('3b66f4e7-566d-4443-a1f9-1925a748d60a', 'completed', NULL, 'message', 6, 'None.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 110, "outputTokens": 2}, "silenceMs": 9, "responseId": "resp_mock_3", "providerSeq": 4, "firstDeltaMs": 22, "terminalType": "response.completed", "toolsOffered": 1}', '1a444b80-c821-4dd7-9ca6-b49c786bb4d8', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.339', '2027-01-02 16:20:19.361', '2027-01-02 16:20:19.361', '2027-01-02 16:20:19.377');
INSERT INTO public."Attempt" VALUES ('f29856b0-4090-4cb7-a2d5-93ae1412a791', 'completed', NULL, 'message', 6, 'Hardly any.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 114, "outputTokens": 4}, "silenceMs": 2, "responseId": "resp_mock_4", "providerSeq": 4, "firstDeltaMs": 46, "terminalType": "response.completed", "toolsOffered": 1}', '1a444b80-c821-4dd7-9ca6-b49c786bb4d8', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'retry', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.41', '2027-01-02 16:20:19.456', '2027-01-02 16:20:19.456', '2027-01-02 16:20:19.462');
INSERT INTO public."Attempt" VALUES ('19fdb85a-46b1-4733-8d47-d16e4e1ef4eb', 'completed', NULL, 'message', 6, 'Two metres.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 110, "outputTokens": 4}, "silenceMs": 6, "responseId": "resp_mock_5", "providerSeq": 4, "firstDeltaMs": 36, "terminalType": "response.completed", "toolsOffered": 1}', '7a601f94-59b6-4207-8a9b-52a1432c991d', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.49', '2027-01-02 16:20:19.526', '2027-01-02 16:20:19.526', '2027-01-02 16:20:19.534');
INSERT INTO public."Attempt" VALUES ('04c3c2fd-7e6a-4e7a-90bd-5b90217d55e9', 'completed', NULL, 'message', 6, '{"knots": "fast"}', '', '', '{"state":"draft","errors":["/knots must be number"]}', '{"usage": {"estimated": true, "inputTokens": 143, "outputTokens": 5}, "silenceMs": 4, "responseId": "resp_mock_11", "providerSeq": 4, "firstDeltaMs": 28, "terminalType": "response.completed", "toolsOffered": 1}', '4bb381fa-0f5e-4c95-b612-286cf2cc1177', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:20.335', '2027-01-02 16:20:20.363', '2027-01-02 16:20:20.363', '2027-01-02 16:20:20.466');
INSERT INTO public."Attempt" VALUES ('a4ada874-093f-44a3-88f7-4360a51b7957', 'incomplete', 'max_output_tokens', NULL, 6, 'It goes on and', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 79, "outputTokens": 4}, "silenceMs": 6, "responseId": "resp_mock_6", "providerSeq": 4, "firstDeltaMs": 28, "terminalType": "response.incomplete", "toolsOffered": 1}', 'a930c142-ddc9-4762-91b2-7d2f9ef98e87', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.719', '2027-01-02 16:20:19.747', '2027-01-02 16:20:19.747', '2027-01-02 16:20:19.756');
INSERT INTO public."Attempt" VALUES ('8fa8b646-609c-4b68-b03f-1c244f2fe6c2', 'failed_before_output', 'http_error', NULL, 3, '', '', '', NULL, '{"usage": {"inputTokens": 0, "outputTokens": 0}, "message": "Wrong key.", "problem": "bad_key", "httpStatus": 401, "toolsOffered": 1}', 'd701e781-8f8c-450e-8750-cdcbe47a853d', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, NULL, '2027-01-02 16:20:19.797', NULL, NULL, '2027-01-02 16:20:19.832');
INSERT INTO public."Attempt" VALUES ('24342b1c-b24d-4522-b348-448ffd5629f6', 'completed', NULL, 'message', 12, 'Charging. Done before.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 236, "outputTokens": 7}, "silenceMs": 7, "responseId": "resp_mock_18", "providerSeq": 4, "firstDeltaMs": 31, "terminalType": "response.completed", "toolsOffered": 1}', '33f5fa28-f7c2-4dd8-8dd5-383cf00c1339', '48ac1bd8-e305-436f-a7a0-57a5a9791d1f', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'retry', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:20.944', '2027-01-02 16:20:20.975', '2027-01-02 16:20:21.033', '2027-01-02 16:20:21.042');
INSERT INTO public."Attempt" VALUES ('8a9d44fd-deea-4dd4-bcf8-5df646f4e90e', 'completed', NULL, 'refusal', 6, '', '', 'I cannot.', NULL, '{"usage": {"estimated": true, "inputTokens": 103, "outputTokens": 3}, "silenceMs": 10, "responseId": "resp_mock_8", "providerSeq": 4, "firstDeltaMs": 28, "terminalType": "response.completed", "toolsOffered": 1}', '918dbdb2-0bd3-46cc-8a99-df37c03b2e80', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:19.876', '2027-01-02 16:20:19.904', '2027-01-02 16:20:19.904', '2027-01-02 16:20:19.917');
INSERT INTO public."Attempt" VALUES ('7f02ecf0-d359-4efb-bd76-75dad344e122', 'cancelled', 'stopped_by_user', NULL, 5, 'Until stopped', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 158, "outputTokens": 4}, "silenceMs": 43, "responseId": "resp_mock_12", "providerSeq": 4, "firstDeltaMs": 21, "toolsOffered": 1}', 'f138009d-39fa-4cfe-ae08-1f96ca4a4784', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:20.508', '2027-01-02 16:20:20.529', '2027-01-02 16:20:20.529', '2027-01-02 16:20:20.572');
INSERT INTO public."Attempt" VALUES ('a9a10fed-61c9-4d6e-bba2-f75932d672cc', 'completed', NULL, 'empty', 5, '', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 118, "outputTokens": 0}, "responseId": "resp_mock_9", "terminalType": "response.completed", "toolsOffered": 1}', '90f97470-3105-4c6d-80ac-66dceaf97ba7', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, NULL, '2027-01-02 16:20:19.964', NULL, NULL, '2027-01-02 16:20:19.99');
INSERT INTO public."Attempt" VALUES ('b3242a1f-70c9-4bed-a0ac-a580af3fa2a4', 'completed', NULL, 'message', 18, 'Charging. No.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 187, "outputTokens": 4}, "silenceMs": 5, "responseId": "resp_mock_21", "providerSeq": 4, "firstDeltaMs": 19, "terminalType": "response.completed", "toolsOffered": 1}', '9bd8937a-91dc-4fff-b94c-fb8ed5dcdc1a', '36dcbb95-3dbb-4a41-8297-523bab453c38', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 2, NULL, NULL, 4, '2027-01-02 16:20:21.098', '2027-01-02 16:20:21.117', '2027-01-02 16:20:21.244', '2027-01-02 16:20:21.252');
INSERT INTO public."Attempt" VALUES ('9a0333c0-f99b-4473-a8e5-ab68866c149a', 'completed', NULL, 'message', 18, 'Charging. Perhaps.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 290, "outputTokens": 6}, "silenceMs": 14, "responseId": "resp_mock_24", "providerSeq": 4, "firstDeltaMs": 35, "terminalType": "response.completed", "toolsOffered": 1}', '66e8f6ac-272e-4168-8d58-3026861d044a', '36dcbb95-3dbb-4a41-8297-523bab453c38', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 2, NULL, NULL, 4, '2027-01-02 16:20:21.279', '2027-01-02 16:20:21.314', '2027-01-02 16:20:24.435', '2027-01-02 16:20:24.455');
INSERT INTO public."Attempt" VALUES ('d065cfea-0531-49ee-8f21-488ab5180bd3', 'completed', NULL, 'message', 6, 'Read.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 1610, "outputTokens": 2}, "silenceMs": 4, "responseId": "resp_mock_25", "providerSeq": 4, "firstDeltaMs": 40, "terminalType": "response.completed", "toolsOffered": 1}', 'ad4a1569-9732-4ced-97d2-39a3becb6421', '145dd504-3217-440e-a9fa-cb02ac8bbf70', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:24.952', '2027-01-02 16:20:24.992', '2027-01-02 16:20:24.992', '2027-01-02 16:20:25.006');
INSERT INTO public."Attempt" VALUES ('64b4af0e-35b8-8664-82c6-96185f63f919', 'completed', NULL, 'message', 1, 'Чай.', '', '', NULL, '{"importedFrom": "ChatGPT"}', '5054ddc7-52a1-827a-84d7-2dc6321a6a5d', '4baf2849-685a-8d17-8ea2-c6dc79865f51', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'chatgpt/unknown', NULL, 1, NULL, NULL, NULL, '2023-11-14 22:13:21', NULL, NULL, '2023-11-14 22:13:21');
INSERT INTO public."Attempt" VALUES ('ad09eeb1-8abd-833a-8c98-236a1ebf199d', 'interrupted', 'unfinished_in_export', NULL, 1, 'Ко', '', '', NULL, '{"importedFrom": "ChatGPT"}', '5054ddc7-52a1-827a-84d7-2dc6321a6a5d', '4baf2849-685a-8d17-8ea2-c6dc79865f51', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'retry', NULL, 'chatgpt/unknown', NULL, 1, NULL, NULL, NULL, '2023-11-14 22:13:22', NULL, NULL, '2023-11-14 22:13:22');
INSERT INTO public."Attempt" VALUES ('f089264f-764d-8ad9-80f9-434b175c92e9', 'completed', NULL, 'message', 6, 'Read.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 1610, "outputTokens": 2}, "silenceMs": 4, "responseId": "resp_mock_25", "providerSeq": 4, "firstDeltaMs": 40, "importedFrom": "Holdfast", "terminalType": "response.completed", "toolsOffered": 1}', '465cdc79-8dfa-84bd-86b8-5313d029fa28', 'b8d4b14a-5eca-8ac8-8b7c-db93eb602c40', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, NULL, '2027-01-02 16:20:24.952', NULL, NULL, '2027-01-02 16:20:25.006');
INSERT INTO public."Attempt" VALUES ('bcdec92c-a773-4a16-b6b2-93d17384de8f', 'completed', NULL, 'message', 6, 'Hello to you.', '', '', NULL, '{"usage": {"estimated": true, "inputTokens": 61, "outputTokens": 4}, "silenceMs": 6, "responseId": "resp_mock_26", "providerSeq": 4, "firstDeltaMs": 22, "terminalType": "response.completed", "toolsOffered": 1}', '44d01900-d2aa-41db-b281-721c3649da99', '3ece006c-7d81-498e-be1f-e71efaa267b3', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'initial', NULL, 'mock/m', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:25.296', '2027-01-02 16:20:25.318', '2027-01-02 16:20:25.318', '2027-01-02 16:20:25.328');
INSERT INTO public."Attempt" VALUES ('077f63e4-c538-4b12-aacd-d2cd8d38228b', 'completed', NULL, 'message', 105, 'A lighthouse turns one small lamp into a signal that carries for **twenty miles**. It does so in three steps:

1. **Gather.** Rings of glass prisms, called a Fresnel lens, catch light that would escape upwards and downwards.
2. **Aim.** The prisms bend that light into flat beams, pointed at the horizon.
3. **Sign.** The lens turns, so a ship sees flashes in a rhythm that belongs to this lighthouse alone.

A navigator times the flashes, finds that rhythm on the chart, and knows which coast lies ahead.', 'I should give the main point first, then the details in order.', '', NULL, '{"usage": {"estimated": true, "inputTokens": 219, "outputTokens": 162}, "silenceMs": 40, "responseId": "resp_cfc6769f0be742b59f3415895bc7c9a8", "providerSeq": 108, "firstDeltaMs": 67, "terminalType": "response.completed", "toolsOffered": 3}', '20e41e33-dbec-4443-9b72-9c1f67e6e312', '982508b5-751d-4f65-b930-e384d771ee06', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'demo/assistant', NULL, 1, NULL, NULL, 108, '2027-01-02 16:20:25.404', '2027-01-02 16:20:25.471', '2027-01-02 16:20:28.708', '2027-01-02 16:20:28.751');
INSERT INTO public."Attempt" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 'awaiting_approval', NULL, NULL, 7, '', '', '', NULL, '{}', '2433a6d4-2d32-48c9-bdc2-c16c34e8d2c4', '187b55d4-bcb5-486c-9acf-a64df834de46', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/live', NULL, 1, NULL, NULL, 4, '2027-01-02 16:20:28.859', '2027-01-02 16:20:28.874', '2027-01-02 16:20:28.874', NULL);
INSERT INTO public."Attempt" VALUES ('3132c118-5308-410c-b09a-f5ae01da134f', 'streaming', NULL, NULL, 4, '', '', '', NULL, '{}', '388ed386-8e01-4ec3-bbee-418f16b6adb7', '261f5216-8fd4-4a3f-bd73-73b5be238ccc', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'initial', NULL, 'mock/live', '2ebc0fe7-cc4b-4818-99fd-996b41c8f948', 1, NULL, NULL, 4, '2027-01-02 16:20:28.962', '2027-01-02 16:20:28.973', '2027-01-02 16:20:28.973', NULL);


--
-- Data for Name: AttemptRecord; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."AttemptRecord" VALUES ('077f63e4-c538-4b12-aacd-d2cd8d38228b', '2027-01-02 16:20:28.751', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'demo/assistant', true, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_cfc6769f0be742b59f3415895bc7c9a8', 105, 108, 505, 67, 40, 0, 219, 162, true, 0, false);
INSERT INTO public."AttemptRecord" VALUES ('3093ead9-08ff-4087-b486-520a9ce4c04b', '2027-01-02 16:20:19.034', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'interrupted', 'no_terminal', NULL, NULL, NULL, NULL, 'resp_mock_1', 7, 10, 22, 57, 17, 0, 83, 9, true, 0.000238, false);
INSERT INTO public."AttemptRecord" VALUES ('c8a49bf5-2953-479f-8051-377697a90328', '2027-01-02 16:20:19.308', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'continue', true, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_2', 6, 4, 8, 80, 7, 0, 144, 4, true, 0.00032, false);
INSERT INTO public."AttemptRecord" VALUES ('3b66f4e7-566d-4443-a1f9-1925a748d60a', '2027-01-02 16:20:19.377', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_3', 6, 4, 5, 22, 9, 0, 110, 2, true, 0.000236, false);
INSERT INTO public."AttemptRecord" VALUES ('f29856b0-4090-4cb7-a2d5-93ae1412a791', '2027-01-02 16:20:19.462', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'retry', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_4', 6, 4, 11, 46, 2, 0, 114, 4, true, 0.00026, false);
INSERT INTO public."AttemptRecord" VALUES ('19fdb85a-46b1-4733-8d47-d16e4e1ef4eb', '2027-01-02 16:20:19.534', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_5', 6, 4, 11, 36, 6, 0, 110, 4, true, 0.000252, false);
INSERT INTO public."AttemptRecord" VALUES ('a4ada874-093f-44a3-88f7-4360a51b7957', '2027-01-02 16:20:19.756', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'incomplete', 'max_output_tokens', NULL, NULL, NULL, 'response.incomplete', 'resp_mock_6', 6, 4, 14, 28, 6, 0, 79, 4, true, 0.00019, false);
INSERT INTO public."AttemptRecord" VALUES ('8fa8b646-609c-4b68-b03f-1c244f2fe6c2', '2027-01-02 16:20:19.832', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'failed_before_output', 'http_error', NULL, 'bad_key', 401, NULL, NULL, 3, NULL, 0, NULL, NULL, 0, 0, 0, false, 0, false);
INSERT INTO public."AttemptRecord" VALUES ('8a9d44fd-deea-4dd4-bcf8-5df646f4e90e', '2027-01-02 16:20:19.917', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'refusal', NULL, NULL, 'response.completed', 'resp_mock_8', 6, 4, 0, 28, 10, 0, 103, 3, true, 0.00023, false);
INSERT INTO public."AttemptRecord" VALUES ('a9a10fed-61c9-4d6e-bba2-f75932d672cc', '2027-01-02 16:20:19.99', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'empty', NULL, NULL, 'response.completed', 'resp_mock_9', 5, NULL, 0, NULL, NULL, 0, 118, 0, true, 0.000236, false);
INSERT INTO public."AttemptRecord" VALUES ('e04c4ff9-c7f7-437a-9faa-cb1f5d4a3798', '2027-01-02 16:20:20.246', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_10', 6, 4, 15, 25, 10, 0, 128, 5, true, 0.000296, false);
INSERT INTO public."AttemptRecord" VALUES ('04c3c2fd-7e6a-4e7a-90bd-5b90217d55e9', '2027-01-02 16:20:20.466', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_11', 6, 4, 17, 28, 4, 0, 143, 5, true, 0.000326, false);
INSERT INTO public."AttemptRecord" VALUES ('7f02ecf0-d359-4efb-bd76-75dad344e122', '2027-01-02 16:20:20.572', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'cancelled', 'stopped_by_user', NULL, NULL, NULL, NULL, 'resp_mock_12', 5, 4, 13, 21, 43, 0, 158, 4, true, 0.000348, false);
INSERT INTO public."AttemptRecord" VALUES ('307ffa88-0ce1-42e3-b489-742719fbaaa8', '2027-01-02 16:20:20.916', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_15', 18, 4, 15, 31, 4, 0, 182, 5, true, 0.000404, false);
INSERT INTO public."AttemptRecord" VALUES ('24342b1c-b24d-4522-b348-448ffd5629f6', '2027-01-02 16:20:21.042', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'retry', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_18', 12, 4, 22, 31, 7, 1, 236, 7, true, 0.000528, false);
INSERT INTO public."AttemptRecord" VALUES ('b3242a1f-70c9-4bed-a0ac-a580af3fa2a4', '2027-01-02 16:20:21.252', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_21', 18, 4, 13, 19, 5, 0, 187, 4, true, 0.000406, false);
INSERT INTO public."AttemptRecord" VALUES ('9a0333c0-f99b-4473-a8e5-ab68866c149a', '2027-01-02 16:20:24.455', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_24', 18, 4, 18, 35, 14, 0, 290, 6, true, 0.000628, false);
INSERT INTO public."AttemptRecord" VALUES ('d065cfea-0531-49ee-8f21-488ab5180bd3', '2027-01-02 16:20:25.006', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_25', 6, 4, 5, 40, 4, 0, 1610, 2, true, 0.003236, false);
INSERT INTO public."AttemptRecord" VALUES ('bcdec92c-a773-4a16-b6b2-93d17384de8f', '2027-01-02 16:20:25.328', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'mock/m', false, 'initial', false, 'completed', NULL, 'message', NULL, NULL, 'response.completed', 'resp_mock_26', 6, 4, 13, 22, 6, 0, 61, 4, true, 0.000154, false);


--
-- Data for Name: AuditEntry; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."AuditEntry" VALUES (1, '2027-01-02 16:20:18.283', 'admin@example.com', 'sign-in.succeeded', '', 'password, from 127.0.0.1');
INSERT INTO public."AuditEntry" VALUES (2, '2027-01-02 16:20:18.575', 'admin@example.com', 'user.created', 'member@example.com', 'user');
INSERT INTO public."AuditEntry" VALUES (3, '2027-01-02 16:20:18.729', 'member@example.com', 'sign-in.succeeded', '', 'password, from 127.0.0.1');
INSERT INTO public."AuditEntry" VALUES (4, '2027-01-02 16:20:18.775', 'member@example.com', 'key.created', '861d7ba5-55ff-4cee-a721-02f7b2178aa5', 'for 90 days');
INSERT INTO public."AuditEntry" VALUES (5, '2027-01-02 16:20:18.838', 'admin@example.com', 'instructions.changed', '', '');
INSERT INTO public."AuditEntry" VALUES (6, '2027-01-02 16:20:19.649', 'admin@example.com', 'share.created', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '');
INSERT INTO public."AuditEntry" VALUES (7, '2027-01-02 16:20:20.814', 'admin@example.com', 'tool.approved', 'cfadbec4-8699-4d96-8bba-29bccc609888', 'charge');
INSERT INTO public."AuditEntry" VALUES (8, '2027-01-02 16:20:21.185', 'admin@example.com', 'tool.approved', '91e6e116-9137-4b87-8c52-65c9dfad92d2', 'charge');
INSERT INTO public."AuditEntry" VALUES (9, '2027-01-02 16:20:21.394', 'admin@example.com', 'tool.approved', '34cd3795-26e4-4606-b057-0a5fb0eb5b6e', 'charge');
INSERT INTO public."AuditEntry" VALUES (10, '2027-01-02 16:20:24.515', 'admin@example.com', 'preset.shared', 'fc732eb7-68c4-4a1d-9b25-2676f4ae3161', '');
INSERT INTO public."AuditEntry" VALUES (11, '2027-01-02 16:20:25.195', 'admin@example.com', 'export.downloaded', '145dd504-3217-440e-a9fa-cb02ac8bbf70', '');
INSERT INTO public."AuditEntry" VALUES (12, '2027-01-02 16:20:29.083', 'admin@example.com', 'export.downloaded', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '');
INSERT INTO public."AuditEntry" VALUES (13, '2027-01-02 16:20:29.125', 'admin@example.com', 'export.downloaded', '261f5216-8fd4-4a3f-bd73-73b5be238ccc', '');
INSERT INTO public."AuditEntry" VALUES (14, '2027-01-02 16:20:29.167', 'admin@example.com', 'export.downloaded', '187b55d4-bcb5-486c-9acf-a64df834de46', '');
INSERT INTO public."AuditEntry" VALUES (15, '2027-01-02 16:20:29.205', 'admin@example.com', 'export.downloaded', '145dd504-3217-440e-a9fa-cb02ac8bbf70', '');
INSERT INTO public."AuditEntry" VALUES (16, '2027-01-02 16:20:29.323', 'admin@example.com', 'export.downloaded', '36dcbb95-3dbb-4a41-8297-523bab453c38', '');
INSERT INTO public."AuditEntry" VALUES (17, '2027-01-02 16:20:29.372', 'admin@example.com', 'export.downloaded', '48ac1bd8-e305-436f-a7a0-57a5a9791d1f', '');
INSERT INTO public."AuditEntry" VALUES (18, '2027-01-02 16:20:29.417', 'admin@example.com', 'export.downloaded', '4baf2849-685a-8d17-8ea2-c6dc79865f51', '');
INSERT INTO public."AuditEntry" VALUES (19, '2027-01-02 16:20:29.459', 'admin@example.com', 'export.downloaded', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '');
INSERT INTO public."AuditEntry" VALUES (20, '2027-01-02 16:20:29.863', 'member@example.com', 'export.downloaded', '3ece006c-7d81-498e-be1f-e71efaa267b3', '');
INSERT INTO public."AuditEntry" VALUES (21, '2027-01-02 16:20:29.939', 'member@example.com', 'export.downloaded', 'b8d4b14a-5eca-8ac8-8b7c-db93eb602c40', '');
INSERT INTO public."AuditEntry" VALUES (22, '2027-01-02 16:20:30.076', 'admin@example.com', 'export.downloaded', '', '');


--
-- Data for Name: Conversation; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Conversation" VALUES ('80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Branches', false, 'f29856b0-4090-4cb7-a2d5-93ae1412a791', true, false, false, NULL, '2027-01-02 16:20:18.935', '2027-01-02 16:20:19.49');
INSERT INTO public."Conversation" VALUES ('630bb6e3-c6d8-4dc4-864e-dee1564cda25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Endings', false, '7f02ecf0-d359-4efb-bd76-75dad344e122', false, true, false, NULL, '2027-01-02 16:20:19.694', '2027-01-02 16:20:20.508');
INSERT INTO public."Conversation" VALUES ('48ac1bd8-e305-436f-a7a0-57a5a9791d1f', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Paid', false, '24342b1c-b24d-4522-b348-448ffd5629f6', false, false, false, NULL, '2027-01-02 16:20:20.618', '2027-01-02 16:20:20.944');
INSERT INTO public."Conversation" VALUES ('36dcbb95-3dbb-4a41-8297-523bab453c38', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Unpaid', false, '9a0333c0-f99b-4473-a8e5-ab68866c149a', false, false, false, NULL, '2027-01-02 16:20:21.064', '2027-01-02 16:20:21.279');
INSERT INTO public."Conversation" VALUES ('145dd504-3217-440e-a9fa-cb02ac8bbf70', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Files', false, 'd065cfea-0531-49ee-8f21-488ab5180bd3', false, false, false, NULL, '2027-01-02 16:20:24.931', '2027-01-02 16:20:24.952');
INSERT INTO public."Conversation" VALUES ('4baf2849-685a-8d17-8ea2-c6dc79865f51', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Imported', false, 'ad09eeb1-8abd-833a-8c98-236a1ebf199d', false, false, false, 'import:chatgpt:Imported', '2023-11-14 22:13:20', '2023-11-14 22:13:22');
INSERT INTO public."Conversation" VALUES ('b8d4b14a-5eca-8ac8-8b7c-db93eb602c40', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'Files', false, 'f089264f-764d-8ad9-80f9-434b175c92e9', false, false, false, 'import:holdfast:145dd504-3217-440e-a9fa-cb02ac8bbf70', '2027-01-02 16:20:24.931', '2027-01-02 16:20:24.952');
INSERT INTO public."Conversation" VALUES ('3ece006c-7d81-498e-be1f-e71efaa267b3', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'Member''s own', false, 'bcdec92c-a773-4a16-b6b2-93d17384de8f', false, false, false, NULL, '2027-01-02 16:20:25.28', '2027-01-02 16:20:25.296');
INSERT INTO public."Conversation" VALUES ('8892b35f-4ef8-4bed-92fd-b8fe530a4b25', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Lab: Browser offline', false, NULL, false, false, true, NULL, '2027-01-02 16:20:25.394', '2027-01-02 16:20:25.394');
INSERT INTO public."Conversation" VALUES ('503d8834-e23b-4935-bffd-a1aaa9199379', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Lab: Browser offline', false, NULL, false, false, true, NULL, '2027-01-02 16:20:25.394', '2027-01-02 16:20:25.394');
INSERT INTO public."Conversation" VALUES ('982508b5-751d-4f65-b930-e384d771ee06', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Lab: Browser offline', false, '077f63e4-c538-4b12-aacd-d2cd8d38228b', false, false, true, NULL, '2027-01-02 16:20:25.394', '2027-01-02 16:20:25.404');
INSERT INTO public."Conversation" VALUES ('187b55d4-bcb5-486c-9acf-a64df834de46', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Waiting', false, '7171dc1a-49cb-4896-8007-6e8f04716e34', false, false, false, NULL, '2027-01-02 16:20:28.848', '2027-01-02 16:20:28.859');
INSERT INTO public."Conversation" VALUES ('261f5216-8fd4-4a3f-bd73-73b5be238ccc', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Streaming', false, '3132c118-5308-410c-b09a-f5ae01da134f', false, false, false, NULL, '2027-01-02 16:20:28.951', '2027-01-02 16:20:28.962');


--
-- Data for Name: DailyFigure; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'cancelled:stopped_by_user', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'completed:empty', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'incomplete:max_output_tokens', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'completed:refusal', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'reusedCalls', '1', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'firstDelta', '1', 2);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'completed:message', 12);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'continued', 'recovered', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'silence', '0', 16);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'failed_before_output:http_error', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'interruptedWithText', 'yes', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'ending', 'interrupted:no_terminal', 1);
INSERT INTO public."DailyFigure" VALUES ('2027-01-02 00:00:00', 'mock/m', 'firstDelta', '0', 14);


--
-- Data for Name: DailyUsage; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."DailyUsage" VALUES ('2027-01-02 00:00:00', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'mock/m', 17, 3795, 68, 0.008133999999999999, 16, 0);
INSERT INTO public."DailyUsage" VALUES ('2027-01-02 00:00:00', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'mock/m', 1, 61, 4, 0.000154, 1, 0);


--
-- Data for Name: Event; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 1, '{"type":"attempt.note","diagnostics":{"toolsOffered":1}}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 2, '{"type":"attempt.note","diagnostics":{"usage":{"inputTokens":78,"outputTokens":0,"estimated":true}}}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 3, '{"type":"attempt.note","diagnostics":{"responseId":"resp_mock_27"}}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 4, '{"type":"text.delta","delta":"Charging. "}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 5, '{"type":"attempt.note","diagnostics":{"responseId":"resp_mock_27","providerSeq":4,"terminalType":"response.completed","usage":{"inputTokens":78,"outputTokens":0,"estimated":true}}}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 6, '{"type":"tool.requested","call":{"id":"22bbfd2f-0786-4215-9ef2-81c7562a170b","name":"charge","arguments":"{\"customer\":\"Waiting\"}","state":"requested","result":null,"reused":false,"idempotencyKey":"8f0a538727e293ec82fc02b9f016e768","sideEffects":true,"whole":true,"textOffset":10,"heard":false,"approval":"pending","earlier":[]}}');
INSERT INTO public."Event" VALUES ('7171dc1a-49cb-4896-8007-6e8f04716e34', 7, '{"type":"attempt.status","status":"awaiting_approval"}');
INSERT INTO public."Event" VALUES ('3132c118-5308-410c-b09a-f5ae01da134f', 1, '{"type":"attempt.note","diagnostics":{"toolsOffered":1}}');
INSERT INTO public."Event" VALUES ('3132c118-5308-410c-b09a-f5ae01da134f', 2, '{"type":"attempt.note","diagnostics":{"usage":{"inputTokens":79,"outputTokens":0,"estimated":true}}}');
INSERT INTO public."Event" VALUES ('3132c118-5308-410c-b09a-f5ae01da134f', 3, '{"type":"attempt.note","diagnostics":{"responseId":"resp_mock_29"}}');
INSERT INTO public."Event" VALUES ('3132c118-5308-410c-b09a-f5ae01da134f', 4, '{"type":"text.delta","delta":"Seen so far"}');


--
-- Data for Name: Instructions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Instructions" VALUES ('organisation', 'Use metric units.', NULL);
INSERT INTO public."Instructions" VALUES ('02e148ac-8cc6-4706-a789-e3a2a1da881d', 'I sail a small boat.', '02e148ac-8cc6-4706-a789-e3a2a1da881d');


--
-- Data for Name: Invitation; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: Invoice; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: LabRun; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."LabRun" VALUES ('982508b5-751d-4f65-b930-e384d771ee06', '{"scenario":"browser-offline","simulated":true,"wire":{"steps":[{"bytes":236,"sample":"event: response.created\ndata: {\"type\":\"response.created\",\"sequence_number\":0,\"response\":{\"id\":\"resp_cfc6769f0be742b59f3415895bc7c9a8\",\"object\":\"response\",\"created_at\":1798906825,\"model\":\"simulated\",\"status\":\"in_progress\",\"output\":[]}}\n\n","frame":"response.created","event":"other"},{"bytes":244,"sample":"event: response.in_progress\ndata: {\"type\":\"response.in_progress\",\"sequence_number\":1,\"response\":{\"id\":\"resp_cfc6769f0be742b59f3415895bc7c9a8\",\"object\":\"response\",\"created_at\":1798906825,\"model\":\"simulated\",\"status\":\"in_progress\",\"output\":[…","frame":"response.in_progress","event":"other"},{"bytes":194,"sample":"event: response.output_item.added\ndata: {\"type\":\"response.output_item.added\",\"sequence_number\":2,\"output_index\":0,\"item\":{\"id\":\"item_0\",\"status\":\"in_progress\",\"type\":\"reasoning\",\"content\":[]}}\n\n","frame":"response.output_item.added","event":"other"},{"bytes":198,"sample":"event: response.content_part.added\ndata: {\"type\":\"response.content_part.added\",\"sequence_number\":3,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"part\":{\"type\":\"reasoning_text\",\"text\":\"\"}}\n\n","frame":"response.content_part.added","event":"other"},{"bytes":171,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":4,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\"I\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":177,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":5,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" should\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":175,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":6,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" give\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":174,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":7,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" the\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":175,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":8,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" main\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":176,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":9,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" point\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":178,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":10,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" first,\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":176,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":11,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" then\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":175,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":12,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" the\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":179,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":13,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" details\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":174,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":14,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" in\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":178,"sample":"event: response.reasoning_text.delta\ndata: {\"type\":\"response.reasoning_text.delta\",\"sequence_number\":15,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"delta\":\" order.\"}\n\n","frame":"response.reasoning_text.delta","event":"other"},{"bytes":230,"sample":"event: response.reasoning_text.done\ndata: {\"type\":\"response.reasoning_text.done\",\"sequence_number\":16,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"text\":\"I should give the main point first, then the details in order.\"}\n\n","frame":"response.reasoning_text.done","event":"other"},{"bytes":259,"sample":"event: response.content_part.done\ndata: {\"type\":\"response.content_part.done\",\"sequence_number\":17,\"item_id\":\"item_0\",\"output_index\":0,\"content_index\":0,\"part\":{\"type\":\"reasoning_text\",\"text\":\"I should give the main point first, then the de…","frame":"response.content_part.done","event":"other"},{"bytes":301,"sample":"event: response.output_item.done\ndata: {\"type\":\"response.output_item.done\",\"sequence_number\":18,\"output_index\":0,\"item\":{\"id\":\"item_0\",\"status\":\"completed\",\"type\":\"reasoning\",\"content\":[{\"type\":\"reasoning_text\",\"text\":\"I should give the ma…","frame":"response.output_item.done","event":"other"},{"bytes":193,"sample":"event: response.output_item.added\ndata: {\"type\":\"response.output_item.added\",\"sequence_number\":19,\"output_index\":1,\"item\":{\"id\":\"item_1\",\"status\":\"in_progress\",\"type\":\"message\",\"content\":[]}}\n\n","frame":"response.output_item.added","event":"other"},{"bytes":196,"sample":"event: response.content_part.added\ndata: {\"type\":\"response.content_part.added\",\"sequence_number\":20,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"part\":{\"type\":\"output_text\",\"text\":\"\"}}\n\n","frame":"response.content_part.added","event":"other"},{"bytes":166,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":21,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\"A\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":176,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":22,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lighthouse\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":23,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" turns\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":24,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" one\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":25,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" small\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":26,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lamp\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":27,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" into\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":167,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":28,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" a\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":29,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" signal\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":30,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" that\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":31,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" carries\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":32,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" for\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":174,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":33,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" **twenty\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":174,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":34,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" miles**.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":35,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" It\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":36,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" does\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":37,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" so\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":38,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" in\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":39,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" three\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":40,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" steps:\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":41,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\"\\n\\n1.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":177,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":42,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" **Gather.**\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":43,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" Rings\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":44,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" of\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":45,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" glass\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":46,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" prisms,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":47,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" called\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":167,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":48,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" a\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":49,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" Fresnel\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":50,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lens,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":51,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" catch\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":52,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" light\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":53,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" that\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":54,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" would\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":55,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" escape\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":56,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" upwards\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":57,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" and\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":176,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":58,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" downwards.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":59,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\"\\n2.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":174,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":60,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" **Aim.**\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":61,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" The\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":62,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" prisms\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":63,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" bend\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":64,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" that\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":65,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" light\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":66,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" into\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":67,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" flat\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":68,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" beams,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":69,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" pointed\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":70,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" at\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":71,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" the\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":174,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":72,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" horizon.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":73,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\"\\n3.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":175,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":74,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" **Sign.**\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":75,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" The\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":76,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lens\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":77,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" turns,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":78,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" so\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":167,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":79,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" a\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":80,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" ship\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":81,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" sees\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":82,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" flashes\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":83,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" in\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":167,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":84,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" a\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":85,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" rhythm\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":86,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" that\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":87,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" belongs\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":168,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":88,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" to\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":89,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" this\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":176,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":90,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lighthouse\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":91,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" alone.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":92,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\"\\n\\nA\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":175,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":93,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" navigator\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":94,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" times\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":95,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" the\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":174,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":96,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" flashes,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":97,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" finds\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":98,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" that\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":99,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" rhythm\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":169,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":100,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" on\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":101,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" the\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":102,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" chart,\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":170,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":103,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" and\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":104,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" knows\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":105,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" which\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":172,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":106,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" coast\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":171,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":107,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" lies\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":173,"sample":"event: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"sequence_number\":108,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"delta\":\" ahead.\"}\n\n","frame":"response.output_text.delta","event":"text"},{"bytes":674,"sample":"event: response.output_text.done\ndata: {\"type\":\"response.output_text.done\",\"sequence_number\":109,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"text\":\"A lighthouse turns one small lamp into a signal that carries for **twenty miles*…","frame":"response.output_text.done","event":"other"},{"bytes":706,"sample":"event: response.content_part.done\ndata: {\"type\":\"response.content_part.done\",\"sequence_number\":110,\"item_id\":\"item_1\",\"output_index\":1,\"content_index\":0,\"part\":{\"type\":\"output_text\",\"text\":\"A lighthouse turns one small lamp into a signal t…","frame":"response.content_part.done","event":"other"},{"bytes":752,"sample":"event: response.output_item.done\ndata: {\"type\":\"response.output_item.done\",\"sequence_number\":111,\"output_index\":1,\"item\":{\"id\":\"item_1\",\"status\":\"completed\",\"type\":\"message\",\"content\":[{\"type\":\"output_text\",\"text\":\"A lighthouse turns one s…","frame":"response.output_item.done","event":"other"},{"bytes":1047,"sample":"event: response.completed\ndata: {\"type\":\"response.completed\",\"sequence_number\":112,\"response\":{\"id\":\"resp_cfc6769f0be742b59f3415895bc7c9a8\",\"object\":\"response\",\"created_at\":1798906825,\"model\":\"simulated\",\"status\":\"completed\",\"output\":[{\"id…","frame":"response.completed","event":"end"}],"faultAt":47,"endings":{"bytes":"Closed normally","frames":"113 whole","events":"response.completed"}},"screens":{"erasing":{"text":"","refusal":"","erased":"A lighthouse turns one small lamp into a signal that carries for **twenty miles**. It does so in three steps:\n\n1. **Gather.** Rings of glass prisms,","status":"error","retries":0},"trusting":{"text":"A lighthouse turns one small lamp into a signal that carries for **twenty miles**. It does so in three steps:\n\n1. **Gather.** Rings of glass prisms,","refusal":"","erased":"","status":"error","retries":0}},"conversations":{"erasing":"8892b35f-4ef8-4bed-92fd-b8fe530a4b25","trusting":"503d8834-e23b-4935-bffd-a1aaa9199379","holdfast":"982508b5-751d-4f65-b930-e384d771ee06"},"narration":null,"offline":false,"truth":"The model finished its answer.","findings":{"erasing":{"shown":0,"lost":505,"altered":null,"claim":"Error","claimIs":"falsely_broken"},"trusting":{"shown":148,"lost":357,"altered":null,"claim":"Error","claimIs":"falsely_broken"},"holdfast":{"shown":505,"lost":0,"altered":null,"claim":"Finished","claimIs":"true"}}}', false, false, '2027-01-02 16:20:28.783');


--
-- Data for Name: Lease; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Lease" VALUES ('2ebc0fe7-cc4b-4818-99fd-996b41c8f948', '2027-01-02 16:20:35.288+00');


--
-- Data for Name: PasswordTries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."PasswordTries" VALUES ('g9_PmxS6O6xjJ_r58lkk650Lq8CKgGcYpVSb_hWaOf4', 0, '2027-01-02 16:25:18.066');
INSERT INTO public."PasswordTries" VALUES ('Im0i1GJc8pqdG5Dc45ekv1t4Y5OOxF-7ldP2H7iSEYc', 0, '2027-01-02 16:35:18.087');
INSERT INTO public."PasswordTries" VALUES ('fdZyKGJC6GblPbq7PYtey-s6hyEqAoQ8xuLuWV9FNx8', 0, '2027-02-01 16:20:18.26');
INSERT INTO public."PasswordTries" VALUES ('oVyfUY2mD25p49XC-YbcQv7EBzzMqxgXk0pcoo8DdT0', 0, '2027-01-02 16:25:18.081');
INSERT INTO public."PasswordTries" VALUES ('uVqVngGZKg8jQPioCpNWkKluV0vTSvtuhzBYljBEP1M', 0, '2027-01-02 16:25:18.591');
INSERT INTO public."PasswordTries" VALUES ('AXazPq8n1BIY7aAxiZQaod4km2hNusxWL9BouL9OKmw', 0, '2027-01-02 16:35:18.6');
INSERT INTO public."PasswordTries" VALUES ('vEedLyK1ixbP8KdL3n1GBGnUr8x9XedIfSMmK6YJL68', 0, '2027-02-01 16:20:18.726');


--
-- Data for Name: Preset; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Preset" VALUES ('fc732eb7-68c4-4a1d-9b25-2676f4ae3161', 'Terse', 'Be brief.', NULL, NULL, true, '02e148ac-8cc6-4706-a789-e3a2a1da881d');


--
-- Data for Name: Session; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Session" VALUES ('Io3e5SSN2JuHrz765yPfCjVTIa0js3az', '02e148ac-8cc6-4706-a789-e3a2a1da881d', 'iBuBicTPyEg5zecM1Vm4W7Qw8zGBrqae', '2027-02-01 16:20:18.242', '', 'node', NULL, '2027-01-02 16:20:18.242', '2027-01-02 16:20:18.242');
INSERT INTO public."Session" VALUES ('EjDsYwYdeTdUBBlP7zDaVH0SSQZaifu4', 'b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', '79CInrequTinY8zmXPjuGrR6IxJnaGyc', '2027-02-01 16:20:18.72', '', 'node', NULL, '2027-01-02 16:20:18.72', '2027-01-02 16:20:18.72');


--
-- Data for Name: Setting; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Setting" VALUES ('secret', 'lfrZV5jIYfEXG7CeLBlDzGxRU2FXVgUUzBPOVjFqGpY');


--
-- Data for Name: Share; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Share" VALUES ('5a3c0994-541b-4d73-8b21-8e132da30af8', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', 'f29856b0-4090-4cb7-a2d5-93ae1412a791', '{3093ead9-08ff-4087-b486-520a9ce4c04b,c8a49bf5-2953-479f-8051-377697a90328,f29856b0-4090-4cb7-a2d5-93ae1412a791}', '2027-01-02 16:20:19.633');


--
-- Data for Name: ToolCall; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."ToolCall" VALUES ('cfadbec4-8699-4d96-8bba-29bccc609888', '307ffa88-0ce1-42e3-b489-742719fbaaa8', 'charge', 'billing/charge', '{"customer":"Paid"}', true, true, 'succeeded', 'charged Paid', false, false, 'granted', '[]', '2027-01-02 16:20:20.89', 'eb4e74dd9ab4bb59e9165bb9331db641', 'eb4e74dd9ab4bb59e9165bb9331db641', NULL, 1, 0, 10, 'call_mock_14', '[{"id":"item_0","status":"completed","type":"message","content":[{"type":"output_text","text":"Charging. "}],"role":"assistant"},{"id":"item_1","status":"completed","type":"function_call","call_id":"call_mock_14","name":"charge","arguments":"{\"customer\":\"Paid\"}"}]');
INSERT INTO public."ToolCall" VALUES ('f8e37d13-81e0-4faa-afe8-1b88b672e7f3', '24342b1c-b24d-4522-b348-448ffd5629f6', 'charge', 'billing/charge', '{"customer":"Paid"}', true, true, 'succeeded', 'charged Paid', true, false, NULL, '[]', '2027-01-02 16:20:21.024', 'eb4e74dd9ab4bb59e9165bb9331db641', NULL, NULL, 1, 0, 10, 'call_mock_17', '[{"id":"item_0","status":"completed","type":"message","content":[{"type":"output_text","text":"Charging. "}],"role":"assistant"},{"id":"item_1","status":"completed","type":"function_call","call_id":"call_mock_17","name":"charge","arguments":"{\"customer\":\"Paid\"}"}]');
INSERT INTO public."ToolCall" VALUES ('34cd3795-26e4-4606-b057-0a5fb0eb5b6e', '9a0333c0-f99b-4473-a8e5-ab68866c149a', 'charge', 'billing/charge', '{"customer":"Unknown"}', true, true, 'unknown', NULL, false, false, 'granted', '[]', '2027-01-02 16:20:24.429', '9d9e44dc4570c48c4b368cf4d06e6cac', '9d9e44dc4570c48c4b368cf4d06e6cac', NULL, 1, 0, 10, 'call_mock_23', '[{"id":"item_0","status":"completed","type":"message","content":[{"type":"output_text","text":"Charging. "}],"role":"assistant"},{"id":"item_1","status":"completed","type":"function_call","call_id":"call_mock_23","name":"charge","arguments":"{\"customer\":\"Unknown\"}"}]');
INSERT INTO public."ToolCall" VALUES ('91e6e116-9137-4b87-8c52-65c9dfad92d2', 'b3242a1f-70c9-4bed-a0ac-a580af3fa2a4', 'charge', 'billing/charge', '{"customer":"Failed","note":"declined"}', true, true, 'failed', 'declined', false, false, 'granted', '[]', '2027-01-02 16:20:21.238', 'ddc97edf556085d83aef1e4013058d90', NULL, NULL, 1, 0, 10, 'call_mock_20', '[{"id":"item_0","status":"completed","type":"message","content":[{"type":"output_text","text":"Charging. "}],"role":"assistant"},{"id":"item_1","status":"completed","type":"function_call","call_id":"call_mock_20","name":"charge","arguments":"{\"customer\":\"Failed\",\"note\":\"declined\"}"}]');
INSERT INTO public."ToolCall" VALUES ('22bbfd2f-0786-4215-9ef2-81c7562a170b', '7171dc1a-49cb-4896-8007-6e8f04716e34', 'charge', 'billing/charge', '{"customer":"Waiting"}', true, true, 'requested', NULL, false, false, 'pending', '[]', NULL, '8f0a538727e293ec82fc02b9f016e768', NULL, NULL, 1, 0, 10, 'call_mock_28', '[{"id":"item_0","status":"completed","type":"message","content":[{"type":"output_text","text":"Charging. "}],"role":"assistant"},{"id":"item_1","status":"completed","type":"function_call","call_id":"call_mock_28","name":"charge","arguments":"{\"customer\":\"Waiting\"}"}]');


--
-- Data for Name: Turn; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."Turn" VALUES ('8809c848-33ea-4c4a-9a8c-d86f1c32c505', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', NULL, 0, 'Tell me of tides 🌊', NULL, '[]', NULL, '2027-01-02 16:20:18.96');
INSERT INTO public."Turn" VALUES ('1a444b80-c821-4dd7-9ca6-b49c786bb4d8', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', 'c8a49bf5-2953-479f-8051-377697a90328', 1, 'And in Paris?', NULL, '[]', NULL, '2027-01-02 16:20:19.339');
INSERT INTO public."Turn" VALUES ('7a601f94-59b6-4207-8a9b-52a1432c991d', '80f81e9e-ee0f-4153-a9d0-f82bee92f7c7', 'c8a49bf5-2953-479f-8051-377697a90328', 1, 'And in Tokyo?', NULL, '[]', NULL, '2027-01-02 16:20:19.49');
INSERT INTO public."Turn" VALUES ('a930c142-ddc9-4762-91b2-7d2f9ef98e87', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', NULL, 0, 'Too long', NULL, '[]', NULL, '2027-01-02 16:20:19.719');
INSERT INTO public."Turn" VALUES ('d701e781-8f8c-450e-8750-cdcbe47a853d', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', 'a4ada874-093f-44a3-88f7-4360a51b7957', 1, 'Fail', NULL, '[]', NULL, '2027-01-02 16:20:19.797');
INSERT INTO public."Turn" VALUES ('918dbdb2-0bd3-46cc-8a99-df37c03b2e80', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '8fa8b646-609c-4b68-b03f-1c244f2fe6c2', 2, 'Refuse', NULL, '[]', NULL, '2027-01-02 16:20:19.876');
INSERT INTO public."Turn" VALUES ('90f97470-3105-4c6d-80ac-66dceaf97ba7', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '8a9d44fd-deea-4dd4-bcf8-5df646f4e90e', 3, 'Say nothing', NULL, '[]', NULL, '2027-01-02 16:20:19.964');
INSERT INTO public."Turn" VALUES ('99c781bb-5a48-4a4b-9de5-0e0bf71467ff', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', 'a9a10fed-61c9-4d6e-bba2-f75932d672cc', 4, 'Valid', '{"type":"object","properties":{"knots":{"type":"number"}},"required":["knots"]}', '[]', NULL, '2027-01-02 16:20:20.127');
INSERT INTO public."Turn" VALUES ('4bb381fa-0f5e-4c95-b612-286cf2cc1177', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', 'e04c4ff9-c7f7-437a-9faa-cb1f5d4a3798', 5, 'Draft', '{"type":"object","properties":{"knots":{"type":"number"}},"required":["knots"]}', '[]', NULL, '2027-01-02 16:20:20.335');
INSERT INTO public."Turn" VALUES ('f138009d-39fa-4cfe-ae08-1f96ca4a4784', '630bb6e3-c6d8-4dc4-864e-dee1564cda25', '04c3c2fd-7e6a-4e7a-90bd-5b90217d55e9', 6, 'Stop', NULL, '[]', NULL, '2027-01-02 16:20:20.508');
INSERT INTO public."Turn" VALUES ('33f5fa28-f7c2-4dd8-8dd5-383cf00c1339', '48ac1bd8-e305-436f-a7a0-57a5a9791d1f', NULL, 0, 'Charge', NULL, '[]', NULL, '2027-01-02 16:20:20.632');
INSERT INTO public."Turn" VALUES ('9bd8937a-91dc-4fff-b94c-fb8ed5dcdc1a', '36dcbb95-3dbb-4a41-8297-523bab453c38', NULL, 0, 'Decline', NULL, '[]', NULL, '2027-01-02 16:20:21.098');
INSERT INTO public."Turn" VALUES ('66e8f6ac-272e-4168-8d58-3026861d044a', '36dcbb95-3dbb-4a41-8297-523bab453c38', 'b3242a1f-70c9-4bed-a0ac-a580af3fa2a4', 1, 'Hang', NULL, '[]', NULL, '2027-01-02 16:20:21.279');
INSERT INTO public."Turn" VALUES ('ad4a1569-9732-4ced-97d2-39a3becb6421', '145dd504-3217-440e-a9fa-cb02ac8bbf70', NULL, 0, 'Read these', NULL, '[{"id":"799d94a2-155b-4616-9ded-bebffed6f565","name":"dot.png","mediaType":"image/png","size":70,"tokens":1500},{"id":"5806e4af-cc27-4a68-8866-83f2529c85cb","name":"chart.pdf","mediaType":"application/pdf","size":523,"tokens":15},{"id":"88c7e960-0776-4ea9-a550-5ec55b92d7a0","name":"log é.txt","mediaType":"text/plain","size":12,"tokens":13}]', 'fc732eb7-68c4-4a1d-9b25-2676f4ae3161', '2027-01-02 16:20:24.952');
INSERT INTO public."Turn" VALUES ('5054ddc7-52a1-827a-84d7-2dc6321a6a5d', '4baf2849-685a-8d17-8ea2-c6dc79865f51', NULL, 0, 'Чай или кофе?', NULL, '[]', NULL, '2023-11-14 22:13:20');
INSERT INTO public."Turn" VALUES ('465cdc79-8dfa-84bd-86b8-5313d029fa28', 'b8d4b14a-5eca-8ac8-8b7c-db93eb602c40', NULL, 0, 'Read these

[Not imported: dot.png]

[Not imported: chart.pdf]

[Not imported: log é.txt]', NULL, '[]', 'fc732eb7-68c4-4a1d-9b25-2676f4ae3161', '2027-01-02 16:20:24.952');
INSERT INTO public."Turn" VALUES ('44d01900-d2aa-41db-b281-721c3649da99', '3ece006c-7d81-498e-be1f-e71efaa267b3', NULL, 0, 'Hello', NULL, '[]', NULL, '2027-01-02 16:20:25.296');
INSERT INTO public."Turn" VALUES ('20e41e33-dbec-4443-9b72-9c1f67e6e312', '982508b5-751d-4f65-b930-e384d771ee06', NULL, 0, 'Explain how a lighthouse works.', NULL, '[]', NULL, '2027-01-02 16:20:25.404');
INSERT INTO public."Turn" VALUES ('2433a6d4-2d32-48c9-bdc2-c16c34e8d2c4', '187b55d4-bcb5-486c-9acf-a64df834de46', NULL, 0, 'Waiting', NULL, '[]', NULL, '2027-01-02 16:20:28.859');
INSERT INTO public."Turn" VALUES ('388ed386-8e01-4ec3-bbee-418f16b6adb7', '261f5216-8fd4-4a3f-bd73-73b5be238ccc', NULL, 0, 'Streaming', NULL, '[]', NULL, '2027-01-02 16:20:28.962');


--
-- Data for Name: User; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public."User" VALUES ('02e148ac-8cc6-4706-a789-e3a2a1da881d', 'Admin', 'admin@example.com', true, NULL, 'admin', false, NULL, NULL, '{}', '2027-01-02 16:20:18.271', '2027-01-02 16:20:16.666', '2027-01-02 16:20:18.279');
INSERT INTO public."User" VALUES ('b7gIUSLch50ct4amsOYqSHtmEzZ4N7x1', 'Member', 'member@example.com', false, NULL, 'user', false, NULL, NULL, '{}', '2027-01-02 16:20:18.727', '2027-01-02 16:20:18.558', '2027-01-02 16:20:18.728');


--
-- Data for Name: Verification; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: _prisma_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._prisma_migrations VALUES ('63e9ece4-d88c-41cf-a45c-c37ba351ae76', 'a5486b61b94a16c2cf826c888274fe9e491281cb74cd267f94189e39a5c61889', '2027-01-02 16:20:16.123823+00', '20270102000000_initial', NULL, NULL, '2027-01-02 16:20:15.981404+00', 1);
INSERT INTO public._prisma_migrations VALUES ('a39a0798-a9d9-4385-b6e9-2f3e52db9d79', 'cfe58ab189c99091cff15308dacfb64bca1ca088ff65ef685b08f2403dfd8e18', '2027-01-02 16:20:16.133371+00', '20270102120000_cheaper_endings', NULL, NULL, '2027-01-02 16:20:16.128455+00', 1);


--
-- Name: AuditEntry_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public."AuditEntry_id_seq"', 22, true);


--
-- Name: Invoice_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public."Invoice_number_seq"', 1, false);


--
-- Name: AccessRule AccessRule_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."AccessRule"
    ADD CONSTRAINT "AccessRule_pkey" PRIMARY KEY (resource);


--
-- Name: Account Account_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Account"
    ADD CONSTRAINT "Account_pkey" PRIMARY KEY (id);


--
-- Name: ApiKey ApiKey_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."ApiKey"
    ADD CONSTRAINT "ApiKey_pkey" PRIMARY KEY (id);


--
-- Name: Attachment Attachment_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Attachment"
    ADD CONSTRAINT "Attachment_pkey" PRIMARY KEY (id);


--
-- Name: AttemptRecord AttemptRecord_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."AttemptRecord"
    ADD CONSTRAINT "AttemptRecord_pkey" PRIMARY KEY (id);


--
-- Name: Attempt Attempt_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Attempt"
    ADD CONSTRAINT "Attempt_pkey" PRIMARY KEY (id);


--
-- Name: AuditEntry AuditEntry_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."AuditEntry"
    ADD CONSTRAINT "AuditEntry_pkey" PRIMARY KEY (id);


--
-- Name: Conversation Conversation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Conversation"
    ADD CONSTRAINT "Conversation_pkey" PRIMARY KEY (id);


--
-- Name: DailyFigure DailyFigure_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."DailyFigure"
    ADD CONSTRAINT "DailyFigure_pkey" PRIMARY KEY (day, model, figure, value);


--
-- Name: DailyUsage DailyUsage_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."DailyUsage"
    ADD CONSTRAINT "DailyUsage_pkey" PRIMARY KEY ("userId", day, model);


--
-- Name: Event Event_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_pkey" PRIMARY KEY ("attemptId", seq);


--
-- Name: Instructions Instructions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Instructions"
    ADD CONSTRAINT "Instructions_pkey" PRIMARY KEY (id);


--
-- Name: Invitation Invitation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Invitation"
    ADD CONSTRAINT "Invitation_pkey" PRIMARY KEY (id);


--
-- Name: Invoice Invoice_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Invoice"
    ADD CONSTRAINT "Invoice_pkey" PRIMARY KEY (id);


--
-- Name: LabRun LabRun_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."LabRun"
    ADD CONSTRAINT "LabRun_pkey" PRIMARY KEY (id);


--
-- Name: Lease Lease_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Lease"
    ADD CONSTRAINT "Lease_pkey" PRIMARY KEY ("processId");


--
-- Name: PasswordTries PasswordTries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."PasswordTries"
    ADD CONSTRAINT "PasswordTries_pkey" PRIMARY KEY (key);


--
-- Name: Preset Preset_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Preset"
    ADD CONSTRAINT "Preset_pkey" PRIMARY KEY (id);


--
-- Name: Session Session_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Session"
    ADD CONSTRAINT "Session_pkey" PRIMARY KEY (id);


--
-- Name: Setting Setting_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Setting"
    ADD CONSTRAINT "Setting_pkey" PRIMARY KEY (name);


--
-- Name: Share Share_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Share"
    ADD CONSTRAINT "Share_pkey" PRIMARY KEY (id);


--
-- Name: ToolCall ToolCall_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."ToolCall"
    ADD CONSTRAINT "ToolCall_pkey" PRIMARY KEY (id);


--
-- Name: Turn Turn_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Turn"
    ADD CONSTRAINT "Turn_pkey" PRIMARY KEY (id);


--
-- Name: User User_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."User"
    ADD CONSTRAINT "User_pkey" PRIMARY KEY (id);


--
-- Name: Verification Verification_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Verification"
    ADD CONSTRAINT "Verification_pkey" PRIMARY KEY (id);


--
-- Name: _prisma_migrations _prisma_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);


--
-- Name: Account_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Account_userId_idx" ON public."Account" USING btree ("userId");


--
-- Name: ApiKey_hash_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "ApiKey_hash_key" ON public."ApiKey" USING btree (hash);


--
-- Name: ApiKey_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "ApiKey_userId_idx" ON public."ApiKey" USING btree ("userId");


--
-- Name: Attachment_conversationId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Attachment_conversationId_idx" ON public."Attachment" USING btree ("conversationId");


--
-- Name: Attachment_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Attachment_userId_idx" ON public."Attachment" USING btree ("userId");


--
-- Name: AttemptRecord_endedAt_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "AttemptRecord_endedAt_id_idx" ON public."AttemptRecord" USING btree ("endedAt", id);


--
-- Name: AttemptRecord_lab; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "AttemptRecord_lab" ON public."AttemptRecord" USING btree ("endedAt") WHERE (lab = true);


--
-- Name: AttemptRecord_pending; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "AttemptRecord_pending" ON public."AttemptRecord" USING btree ("userId") WHERE (pending = true);


--
-- Name: Attempt_live_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Attempt_live_by_user" ON public."Attempt" USING btree ("userId") WHERE ("endedAt" IS NULL);


--
-- Name: Attempt_one_live_per_conversation; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Attempt_one_live_per_conversation" ON public."Attempt" USING btree ("conversationId") WHERE ("endedAt" IS NULL);


--
-- Name: Attempt_search; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Attempt_search" ON public."Attempt" USING gin (((public.search_keys(text) || "userId")) COLLATE "C") WITH (gin_pending_list_limit='256') WHERE (text <> ''::text);
ALTER INDEX public."Attempt_search" ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: Attempt_turnId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Attempt_turnId_idx" ON public."Attempt" USING btree ("turnId");


--
-- Name: Attempt_userId_requestKey_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Attempt_userId_requestKey_key" ON public."Attempt" USING btree ("userId", "requestKey") WHERE ("requestKey" IS NOT NULL);


--
-- Name: Conversation_userId_requestKey_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Conversation_userId_requestKey_key" ON public."Conversation" USING btree ("userId", "requestKey");


--
-- Name: Conversation_userId_updatedAt_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Conversation_userId_updatedAt_id_idx" ON public."Conversation" USING btree ("userId", "updatedAt", id);


--
-- Name: DailyUsage_day_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "DailyUsage_day_idx" ON public."DailyUsage" USING btree (day);


--
-- Name: Instructions_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Instructions_userId_idx" ON public."Instructions" USING btree ("userId");


--
-- Name: Invitation_email_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Invitation_email_key" ON public."Invitation" USING btree (email);


--
-- Name: Invitation_hash_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Invitation_hash_key" ON public."Invitation" USING btree (hash);


--
-- Name: Invoice_conversationId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Invoice_conversationId_idx" ON public."Invoice" USING btree ("conversationId");


--
-- Name: Invoice_userId_number_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Invoice_userId_number_idx" ON public."Invoice" USING btree ("userId", number);


--
-- Name: PasswordTries_resetsAt_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "PasswordTries_resetsAt_idx" ON public."PasswordTries" USING btree ("resetsAt");


--
-- Name: Preset_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Preset_userId_idx" ON public."Preset" USING btree ("userId");


--
-- Name: Session_token_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Session_token_key" ON public."Session" USING btree (token);


--
-- Name: Session_userId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Session_userId_idx" ON public."Session" USING btree ("userId");


--
-- Name: Share_conversationId_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "Share_conversationId_key" ON public."Share" USING btree ("conversationId");


--
-- Name: ToolCall_attemptId_position_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "ToolCall_attemptId_position_key" ON public."ToolCall" USING btree ("attemptId", "position");


--
-- Name: ToolCall_claimedKey_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "ToolCall_claimedKey_key" ON public."ToolCall" USING btree ("claimedKey");


--
-- Name: ToolCall_rerunBy_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "ToolCall_rerunBy_idx" ON public."ToolCall" USING btree ("rerunBy") WHERE (state = 'started'::public."ToolCallState");


--
-- Name: Turn_conversationId_followsId_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Turn_conversationId_followsId_idx" ON public."Turn" USING btree ("conversationId", "followsId");


--
-- Name: Turn_search; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Turn_search" ON public."Turn" USING gin (public.search_keys(text) COLLATE "C") WITH (gin_pending_list_limit='256');
ALTER INDEX public."Turn_search" ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: User_email_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX "User_email_key" ON public."User" USING btree (email);


--
-- Name: Verification_identifier_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX "Verification_identifier_idx" ON public."Verification" USING btree (identifier);


--
-- Name: Attempt Attempt_ends_without_events; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER "Attempt_ends_without_events" AFTER UPDATE OF "endedAt" ON public."Attempt" FOR EACH ROW WHEN ((new."endedAt" IS NOT NULL)) EXECUTE FUNCTION public.delete_events();


--
-- Name: Attempt Attempt_final_never_changes; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER "Attempt_final_never_changes" AFTER UPDATE OF status, reason, outcome, "lastSeq", text, reasoning, refusal, "endedAt" ON public."Attempt" FOR EACH ROW WHEN ((old."endedAt" IS NOT NULL)) EXECUTE FUNCTION public.refuse_change_to_final_attempt();


--
-- Name: Attempt Attempt_takes_its_events; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER "Attempt_takes_its_events" AFTER DELETE ON public."Attempt" FOR EACH ROW WHEN ((old."endedAt" IS NULL)) EXECUTE FUNCTION public.delete_events();


--
-- Name: User keep_last_admin; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_last_admin AFTER DELETE OR UPDATE OF role, banned ON public."User" FOR EACH ROW WHEN (((old.role = 'admin'::text) AND (old.banned IS NOT TRUE))) EXECUTE FUNCTION public.keep_last_admin();


--
-- Name: Account Account_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Account"
    ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: ApiKey ApiKey_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."ApiKey"
    ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Attachment Attachment_conversationId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Attachment"
    ADD CONSTRAINT "Attachment_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES public."Conversation"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Attachment Attachment_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Attachment"
    ADD CONSTRAINT "Attachment_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Attempt Attempt_turnId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Attempt"
    ADD CONSTRAINT "Attempt_turnId_fkey" FOREIGN KEY ("turnId") REFERENCES public."Turn"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Conversation Conversation_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Conversation"
    ADD CONSTRAINT "Conversation_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Instructions Instructions_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Instructions"
    ADD CONSTRAINT "Instructions_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Invoice Invoice_conversationId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Invoice"
    ADD CONSTRAINT "Invoice_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES public."Conversation"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: LabRun LabRun_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."LabRun"
    ADD CONSTRAINT "LabRun_id_fkey" FOREIGN KEY (id) REFERENCES public."Conversation"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Preset Preset_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Preset"
    ADD CONSTRAINT "Preset_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Session Session_userId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Session"
    ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES public."User"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Share Share_conversationId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Share"
    ADD CONSTRAINT "Share_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES public."Conversation"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: ToolCall ToolCall_attemptId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."ToolCall"
    ADD CONSTRAINT "ToolCall_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES public."Attempt"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: Turn Turn_conversationId_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public."Turn"
    ADD CONSTRAINT "Turn_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES public."Conversation"(id) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


