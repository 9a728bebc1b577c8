import { TICKET_BYTES } from '../../manifest/messages.ts';
import { MESSAGES } from '../../print/shared.ts';

export const ASSETS_SOURCE = `
Json = dict[str, Any]

Files = dict[str, bytes]

Numbers = NDArray[Any]

PROJECT = Path(__file__).resolve().parent

MANIFEST: Json = json.loads((PROJECT / "manifest.json").read_bytes())

def read_tensors(resources: Json) -> dict[str, Numbers]:
    """Read a safetensors file: the length of a JSON header, that header, and the arrays."""
    if "tensors" not in resources:
        return {}
    data = (PROJECT / resources["tensors"]).read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    tensors = {}
    for name, entry in json.loads(data[8:start]).items():
        first, end = (start + offset for offset in entry["data_offsets"])
        values = np.frombuffer(data[first:end], "<i8" if entry["dtype"] == "I64" else "<f8")
        tensors[name] = values.reshape(entry["shape"])
    return tensors`;

export const MESSAGES_SOURCE = `
class Refusal(ValueError):
    """Bad inputs or a bad message, and not a fault of the program."""

class Message(NamedTuple):
    ticket: bytes
    id: str
    key_id: str
    files: Files

TICKET_BYTES = ${TICKET_BYTES}

def size_of(piece: str | int) -> int:
    """A piece of a form is fixed bytes in hex, a count of free bytes, or minus a count of zeros."""
    return len(piece) // 2 if isinstance(piece, str) else abs(piece)

def object_at(data: bytes, start: int, shape: str) -> bytes | None:
    """The object that starts there, if it has one of the forms of that shape."""
    for form in MANIFEST["shapes"][shape]:
        end = start
        for piece in form:
            fixed = bytes.fromhex(piece) if isinstance(piece, str) else bytes(max(0, -piece))
            if not data.startswith(fixed, end) or (end := end + size_of(piece)) > len(data):
                break
        else:
            return data[start:end]
    return None

def pack(message_id: str, objects: list[bytes]) -> bytes:
    """The id is that of the keys, and in a request or reply also a dash and the request's own."""
    return b"".join([f"{MANIFEST['protocol']} {message_id}\\n".encode(), *objects])

def unpack(message: bytes, parts: list[Json]) -> Message:
    """Refuse any other size or dimensions than those of the parts, so that SEAL never sees them."""
    ticket = re.match(rb"(.*) (([0-9a-f]+)[0-9a-f-]*)\\r?\\n", message[:TICKET_BYTES])
    if not ticket or ticket[1] != MANIFEST["protocol"].encode():
        raise Refusal("${MESSAGES.otherProgram}")
    files, at = {}, ticket.end()
    for part in parts:
        found = object_at(message, at, part["shape"])
        if not found:
            raise Refusal(f"{part['file']} ${MESSAGES.otherShape}")
        files[part["file"]] = found
        at += len(found)
    if at < len(message):
        raise Refusal("${MESSAGES.tooLong}")
    return Message(ticket[0], ticket[2].decode(), ticket[3].decode(), files)`;
