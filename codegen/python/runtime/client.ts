import { KEY_FILES } from '../../plan/keys.ts';
import { derivedKeys, MESSAGES, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const MAKE = {
  secret: '',
  public: 'keys["public_key.seal"] = save(generator.create_public_key())',
  relin: 'keys["relin_keys.seal"] = save(generator.create_relin_keys())',
  galois: `galois_keys = seal.GaloisKeys()
        generator.create_galois_keys(GALOIS_STEPS, galois_keys)
        keys["galois_keys.seal"] = save(galois_keys)`,
};

const START = {
  none: '    keys = dict(stored)',
  file: `    if "secret_key.seal" not in stored:
        raise Refusal("${MESSAGES.noSecretKey}")
    keys = dict(stored)`,
  generated: `    keys = dict(stored)
    if "secret_key.seal" not in keys:
        keys = {"secret_key.seal": save(seal.KeyGenerator(context).secret_key())}`,
};

function keyMaking(side: Side): string {
  const made = derivedKeys(side).map(
    (kind) => `
    if not object_at(keys.get("${KEY_FILES[kind]}", b""), 0, "${KEY_FILES[kind]}"):
        ${MAKE[kind]}`,
  );
  const generator =
    '\n    generator = seal.KeyGenerator(context, load(context.from_secret_str, keys["secret_key.seal"]))';
  return `def complete_keys(context: seal.SEALContext, stored: Files) -> Files:
    """Make the keys that are not there, or that another export made for other rotations."""
${START[side.keySources.secret]}
    keys.setdefault("key_id.txt", secrets.token_hex(8).encode())${when(made.length > 0, generator)}${made.join('')}
    return keys`;
}

const POST = `
def post(url: str, body: bytes) -> tuple[int, bytes]:
    """Try again for some seconds where the server is busy or restarting."""
    request = urllib.request.Request(url, body, {"Content-Type": "application/octet-stream"})
    for wait in (0.2, 0.4, 0.8, 1.6, 3.2, 0):
        try:
            with urllib.request.urlopen(request) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            if error.code != 503 or not wait:
                return error.code, error.read()
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(wait)
    raise ConnectionError(f"cannot reach {request.host}")
`;

const ASK = `

    @functools.cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self.evaluation_keys()).hexdigest()

    def ask(self, url: str, inputs: Json) -> Json:
        """Encrypt, ask a server over HTTP, and decrypt. Keys go only to one that lacks them."""
        if not url.lower().startswith(("http://", "https://")):
            raise Refusal("${MESSAGES.noAddress}")
        request = self.encrypt(inputs)
        address = f"{url.rstrip('/')}/run/{self._digest}"
        status, reply = post(address, request)
        if status == 428:
            keys = self.evaluation_keys()
            status, reply = post(f"{address}?keys={len(keys)}", keys + request)
        if status != 200:
            raise ConnectionError(f"status {status}: {reply.decode(errors='replace')}")
        if unpack(reply, MANIFEST["reply"]).id != unpack(request, MANIFEST["request"]).id:
            raise Refusal("the reply answers another request")
        return self.decrypt(reply, inputs)`;

export function clientSource(side: Side): string {
  const isSplit = side.role === 'client';
  return `
${keyMaking(side)}
${when(isSplit, POST)}
class Client:
    """It keeps nothing about a request, so any number of them can be under way."""

    def __init__(self, keys: Files | None = None) -> None:
        """Make new keys, unless it is given the \`keys\` of an earlier client. They are secret."""
        self._constants = read_tensors(MANIFEST["client"])
        tools = Tools(MANIFEST["client"], self._constants)
        self.keys = complete_keys(tools.context, keys or {})
        self._tools = tools.with_keys({key: self._key(key) for key in MANIFEST["client"]["keys"]})
        self._key_id = self._key("key_id.txt").decode().strip()
        # The files that it loads, and the outputs that it had no secret key for.
        self.files = tools.files

    def _key(self, file: str) -> bytes:
        if file not in self.keys:
            raise Refusal(f"{file} is missing")
        return self.keys[file]

    def parameters(self) -> bytes:
        """As a SEAL file, for other tools."""
        return mark_as_version_4_1(self._tools.context.key_context_data().parms().to_bytes())

    def evaluation_keys(self) -> bytes:
        """What a server needs, once, to compute for this client. None of it is secret."""
        return pack(self._key_id, [self._key(part["file"]) for part in MANIFEST["keys"]])

    def encrypt(self, inputs: Json) -> bytes:
        """Give a request, or refuse inputs for which the results would be wrong."""
        sources = {"input": check_inputs(inputs), "constant": self._constants}
        objects = encrypt_inputs(self._tools, evaluate(MANIFEST["packing"], sources))
        return pack(f"{self._key_id}-{secrets.token_hex(8)}", objects)

    def decrypt(self, reply: bytes, inputs: Json | None = None) -> Json:
        """Give each output as nested lists. It takes the inputs only where the manifest says so."""
        message = unpack(reply, MANIFEST["reply"])
        if message.key_id != self._key_id:
            raise Refusal("${MESSAGES.foreignReply}")
        sources: Json = {"constant": self._constants}
        slots = []
        if MANIFEST["needsInputs"]:
            if inputs is None:
                raise Refusal("${MESSAGES.needsInputs}")
            sources["input"] = check_inputs(inputs)
            slots = evaluate(MANIFEST["packing"], sources)
        read = self._tools.context.from_cipher_str
        outputs = [load(read, data) for data in message.files.values()]
        sources["decrypted"] = decrypt_outputs(self._tools, outputs, slots)
        results = zip(MANIFEST["outputs"], evaluate(MANIFEST["unpacking"], sources))
        return {each["name"]: values.reshape(each["shape"]).tolist() for each, values in results}${when(isSplit, ASK)}`;
}
