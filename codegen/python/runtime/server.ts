import { MESSAGES } from '../../print/shared.ts';

export const SERVER_SOURCE = `
class Session(NamedTuple):
    """One client's evaluation keys, ready for any number of its requests."""

    key_id: str
    tools: Tools

class Server:
    def __init__(self) -> None:
        """Set SEAL up and encode the weights."""
        self._tools = Tools(MANIFEST["server"], read_tensors(MANIFEST["server"]))

    def load_keys(self, evaluation_keys: bytes) -> Session:
        message = unpack(evaluation_keys, MANIFEST["keys"])
        return Session(message.key_id, self._tools.with_keys(message.files))

    def run(self, session: Session, request: bytes) -> bytes:
        """Give the reply to a request."""
        message = unpack(request, MANIFEST["request"])
        if message.key_id != session.key_id:
            raise Refusal("${MESSAGES.otherKeys}")
        read = self._tools.context.from_cipher_str
        inputs = [load(read, data) for data in message.files.values()]
        return pack(message.id, compute(session.tools, inputs))`;

export const SERVICE_SOURCE = `
class Service:
    """It keeps nothing but a cache of keys, so copies can stand behind a load balancer."""

    def __init__(self, max_keys: int, max_queue: int) -> None:
        self.max_keys, self.max_queue, self.queued = max_keys, max_queue, 0
        self.max_bytes = sum(MANIFEST["mostBytes"].values())
        self.server = Server()
        # By the digest of their keys, the least recently used first. Only the worker touches them.
        self.sessions: dict[str, Session] = {}
        self.worker = ThreadPoolExecutor(max_workers=1)

    def answer(self, digest: str, keys: bytes, request: bytes) -> Response:
        unpack(request, MANIFEST["request"])
        if keys and hashlib.sha256(keys).hexdigest() != digest:
            raise Refusal("the id is not the SHA-256 digest of the keys")
        if not keys and digest not in self.sessions:
            return Response("these keys are not here: send them with the request", 428)
        session = self.sessions.pop(digest, None) or self.server.load_keys(keys)
        self.sessions[digest] = session
        if len(self.sessions) > self.max_keys:
            del self.sessions[next(iter(self.sessions))]
        return Response(self.server.run(session, request), media_type="application/octet-stream")

    async def run(self, digest: str, upload: Request, keys: int = 0) -> Response:
        if self.queued >= self.max_queue:
            return Response("the queue is full", 503, {"Retry-After": "1"})
        self.queued += 1
        try:
            body, chunks = bytearray(), upload.stream()
            while chunk := await asyncio.wait_for(anext(chunks), timeout=60):
                body += chunk
                if len(body) > self.max_bytes:
                    return Response("${MESSAGES.tooLarge}", 413)
            view = memoryview(body)
            job = self.worker.submit(self.answer, digest, bytes(view[:keys]), bytes(view[keys:]))
            return await asyncio.wrap_future(job)
        except (ValueError, RuntimeError, ClientDisconnect, asyncio.TimeoutError) as error:
            return Response(str(error) or "the upload was cut short", 400)
        finally:
            self.queued -= 1

    async def health(self) -> Json:
        return {"status": "ok", "protocol": MANIFEST["protocol"], "queued": self.queued}

def create_app(max_keys: int, max_queue: int, origin: str | None = None) -> FastAPI:
    service, app = Service(max_keys, max_queue), FastAPI(openapi_url=None)
    pages = re.escape(origin) if origin else r"https?://(localhost|127\\.0\\.0\\.1)(:\\d+)?"
    app.add_middleware(CORSMiddleware, allow_origin_regex=pages, allow_methods=["POST"])
    app.post("/run/{digest}")(service.run)
    app.get("/health")(service.health)
    return app

def listen(arguments: list[str]) -> None:
    keys_in_one_gigabyte = min(100, math.ceil(1e9 / MANIFEST["mostBytes"]["keys"]))
    parser = argparse.ArgumentParser(prog="main.py serve")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--origin")
    parser.add_argument("--max-keys", type=int, default=keys_in_one_gigabyte)
    parser.add_argument("--max-queue", type=int, default=32)
    args = parser.parse_args(arguments)
    if min(args.max_keys, args.max_queue) < 1:
        raise ValueError("a limit must be a number from 1 up")
    app = create_app(args.max_keys, args.max_queue, args.origin)
    family = socket.AF_INET6 if ":" in args.host else socket.AF_INET
    listener = socket.create_server((args.host, args.port), family=family)
    print(f"Listening on http://{args.host}:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])`;
