// The command line of each folder: a thin layer on the library.
import { keyFolder, MESSAGES } from '../../print/shared.ts';
import type { Role, Side } from '../../target.ts';

export function foldersSource(side: Side): string {
  return `
EXCHANGE = PROJECT.parent / "exchange"

KEYS = PROJECT / "${keyFolder(side)}"

def read_message(folder: Path, ticket: str, parts: list[Json]) -> bytes:
    names = [ticket, *(part["file"] for part in parts)]
    return b"".join((folder / name).read_bytes() for name in names)

def write_message(folder: Path, files: Files) -> None:
    """The last file is the ticket. It goes first and comes last: half a message is never read."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / list(files)[-1]).unlink(missing_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)

def write_request(folder: Path, client: Client, request: bytes) -> None:
    keys = unpack(client.evaluation_keys(), MANIFEST["keys"]).files
    ticket, _, _, files = unpack(request, MANIFEST["request"])
    files = {"parameters.seal": client.parameters(), **keys, **files, "request.txt": ticket}
    write_message(folder, files)

def write_private(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(data)

def read_keys() -> Files:
    keys = {path.name: path.read_bytes() for path in KEYS.glob("*")}
    # A client of Ringside 0.1 knew its keys by the ticket of their one request.
    if "request.txt" in keys:
        keys.setdefault("key_id.txt", keys["request.txt"].split()[-1])
    return keys

def write_keys(keys: Files, replaces: bool) -> bool:
    """The folder comes into place whole. False where another process has just put its own there."""
    with tempfile.TemporaryDirectory(prefix=".keys-", dir=PROJECT) as staging:
        fresh, old = Path(staging, "new"), Path(staging, "old")
        for name, data in keys.items():
            write_private(fresh / name, data)
        try:
            if replaces and KEYS.exists():
                KEYS.rename(old)
            fresh.rename(KEYS)
        except OSError:
            if replaces or not KEYS.exists():
                raise
            return False
        finally:
            if old.exists() and not KEYS.exists():
                old.rename(KEYS)
    return True

def open_client() -> Client:
    """With the keys that are there. Those that it has to make are saved."""
    stored = read_keys()
    client = Client(stored)
    is_saved = client.keys == stored or write_keys(client.keys, bool(stored))
    return client if is_saved else Client(read_keys())

def print_outputs(client: Client, outputs: Json, folder: Path) -> None:
    for name, values in outputs.items():
        print(f"{name} = {np.array(values, dtype=object).ravel().tolist()}")
    for output in MANIFEST["sealed"]:
        (folder / output["file"]).write_bytes(client.files[output["file"]])
        print(f"{output['name']} stays encrypted, in {output['file']}")`;
}

const ENDING = `
if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(f"Error: {error}")`;

function newClient(side: Side): string {
  return keyFolder(side) === 'keys' ? 'Client(read_keys())' : 'Client()';
}

function whole(side: Side): string {
  return `
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="?", type=Path, default=PROJECT / "inputs.json")
    inputs = read_inputs(parser.parse_args().inputs)
    client = ${newClient(side)}
    request = client.encrypt(inputs)

    server = Server()
    session = server.load_keys(client.evaluation_keys())
    reply = server.run(session, request)

    print_outputs(client, client.decrypt(reply, inputs), PROJECT)`;
}

const CLIENT = `
# Only a program that needs a request's inputs to decrypt its reply keeps them.
REQUESTS = PROJECT / "requests"

WARNING = "${MESSAGES.keepPrivate}"

def keygen(args: argparse.Namespace) -> None:
    if "secret_key.seal" in read_keys() and not args.force:
        raise ValueError("${MESSAGES.keysExist}")
    write_keys(Client({} if args.force else read_keys()).keys, replaces=True)
    print("${MESSAGES.keysWritten}")

def send(args: argparse.Namespace) -> None:
    inputs = read_inputs(args.inputs)
    client = open_client()
    request = client.encrypt(inputs)
    if MANIFEST["needsInputs"]:
        kept = REQUESTS / f"{unpack(request, MANIFEST['request']).id}.json"
        write_private(kept, json.dumps(inputs).encode())
    write_request(args.folder, client, request)
    print("${MESSAGES.requestWritten}")

def receive(args: argparse.Namespace) -> None:
    reply = read_message(args.folder, "reply.txt", MANIFEST["reply"])
    request_id = unpack(reply, MANIFEST["reply"]).id
    asked, kept = args.folder / "request.txt", REQUESTS / f"{request_id}.json"
    if asked.exists() and not asked.read_text().strip().endswith(request_id):
        raise ValueError("${MESSAGES.staleReply}")
    client = Client(read_keys())
    outputs = client.decrypt(reply, read_inputs(kept) if kept.exists() else None)
    print_outputs(client, outputs, args.folder)
    print(WARNING, file=sys.stderr)

def ask(args: argparse.Namespace) -> None:
    inputs = read_inputs(args.inputs)
    client = open_client()
    print_outputs(client, client.ask(args.url, inputs), PROJECT)
    print(WARNING, file=sys.stderr)

def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(dest="command", required=True)
    actions = {"keygen": keygen, "encrypt": send, "decrypt": receive, "ask": ask}
    commands = {name: subparsers.add_parser(name) for name in actions}
    commands["keygen"].add_argument("--force", action="store_true")
    commands["ask"].add_argument("url")
    for name in ("encrypt", "decrypt"):
        commands[name].add_argument("folder", nargs="?", type=Path, default=EXCHANGE)
    for name in ("encrypt", "ask"):
        commands[name].add_argument("inputs", nargs="?", type=Path, default=PROJECT / "inputs.json")
    args = parser.parse_args()
    actions[args.command](args)`;

const SERVER = `
def answer_folder(folder: Path) -> None:
    server = Server()
    session = server.load_keys(read_message(folder, "request.txt", MANIFEST["keys"]))
    reply = server.run(session, read_message(folder, "request.txt", MANIFEST["request"]))
    ticket, _, _, files = unpack(reply, MANIFEST["reply"])
    write_message(folder, {**files, "reply.txt": ticket})
    print("${MESSAGES.replyWritten}")

def main() -> None:
    if sys.argv[1:2] == ["serve"]:
        # Only the service needs FastAPI, which takes long to load.
        importlib.import_module("service").listen(sys.argv[2:])
    else:
        parser = argparse.ArgumentParser(description=__doc__, epilog="Or: main.py serve --help")
        parser.add_argument("folder", nargs="?", type=Path, default=EXCHANGE)
        answer_folder(parser.parse_args().folder)`;

export function mainSource(side: Side): string {
  const sources: Record<Role, string> = { whole: whole(side), client: CLIENT, server: SERVER };
  return `${sources[side.role]}\n${ENDING}`;
}

const ANSWER_HERE = `        server = Server()
        reply = server.run(server.load_keys(client.evaluation_keys()), client.encrypt(inputs))`;

const ANSWER_BESIDE = `        with tempfile.TemporaryDirectory() as name:
            write_request(Path(name), client, client.encrypt(inputs))
            subprocess.run([sys.executable, PROJECT.parent / "server/main.py", name], check=True)
            reply = read_message(Path(name), "reply.txt", MANIFEST["reply"])`;

export function testSource(side: Side): string {
  return `
class SampleTest(unittest.TestCase):
    def test_the_sample_inputs_give_the_results_that_the_script_means(self) -> None:
        inputs = read_inputs(PROJECT / "inputs.json")
        client = ${newClient(side)}
${side.role === 'whole' ? ANSWER_HERE : ANSWER_BESIDE}
        outputs = client.decrypt(reply, inputs)

        for output in json.loads((PROJECT / "expected.json").read_bytes()):
            values = np.array(outputs[output["name"]], dtype=object).ravel()
            for value, wanted in zip(values, output["values"], strict=True):
                if wanted is not None:
                    gap = abs(value - (int(wanted) if isinstance(wanted, str) else wanted))
                    self.assertLessEqual(gap, output["within"], output["name"])`;
}
