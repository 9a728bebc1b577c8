import { KEY_FILES } from '../../plan/keys.ts';
import { snakeCase } from '../../print/names.ts';
import { derivedKeys, keyField, MESSAGES, when } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

export const SERVER_SOURCE = `
/// One client's evaluation keys, ready for any number of its requests.
struct Session {
  std::string key_id;
  Tools tools;
};

class Server {
 public:
  /// Sets SEAL up and encodes the weights.
  Server() : tools_(create_tools(manifest()["server"], read_tensors(manifest()["server"]))) {}

  Session load_keys(const Bytes& evaluation_keys) const {
    const Message message = unpack(evaluation_keys, manifest()["keys"]);
    return {message.key_id, with_keys(tools_, message.files)};
  }

  /// Gives the reply to a request. Several threads may call it at once.
  Bytes run(const Session& session, const Bytes& request) const {
    const Message message = unpack(request, manifest()["request"]);
    if (message.key_id != session.key_id) throw Refusal("${MESSAGES.otherKeys}");
    const Ciphertexts inputs = load_all(tools_.context, message.files, manifest()["request"]);
    return pack(message.id, compute(session.tools, inputs));
  }

 private:
  Tools tools_;
};`;

const START = {
  none: '',
  file: `\n  if (!keys.count("secret_key.seal")) throw Refusal("${MESSAGES.noSecretKey}");`,
  generated: `
  if (!keys.count("secret_key.seal")) {
    keys = {{"secret_key.seal", save(seal::KeyGenerator(context).secret_key())}};
  }`,
};

function keyMaking(side: Side): string {
  const made = derivedKeys(side).map((kind) => {
    const key = `generator.create_${snakeCase(keyField(kind))}(${when(kind === 'galois', 'GALOIS_STEPS')})`;
    return `
  if (object_size(keys["${KEY_FILES[kind]}"], 0, "${KEY_FILES[kind]}") == 0) {
    keys["${KEY_FILES[kind]}"] = save(${key});
  }`;
  });
  const generator =
    '\n  seal::KeyGenerator generator(context, load<seal::SecretKey>(context, keys["secret_key.seal"]));';
  const needsContext = made.length > 0 || side.keySources.secret === 'generated';
  return `/// Makes the keys that are not there, or that another export made for other rotations.
inline Files complete_keys(const seal::SEALContext&${when(needsContext, ' context')}, Files keys) {${START[side.keySources.secret]}
  keys.emplace("key_id.txt", random_id());${when(made.length > 0, generator)}${made.join('')}
  return keys;
}`;
}

export function clientSource(side: Side): string {
  return `
inline std::string random_id() {
  std::ostringstream id;
  id << std::hex << std::setfill('0') << std::setw(16) << seal::random_uint64();
  return id.str();
}

${keyMaking(side)}

/// It keeps nothing about a request, so any number of them can be under way.
class Client {
 public:
  /// Makes new keys, unless it is given those of an earlier client.
  explicit Client(const Files& stored = {})
      : constants_(read_tensors(manifest()["client"])),
        tools_(create_tools(manifest()["client"], constants_)),
        keys_(complete_keys(tools_.context, stored)) {
    Files own;
    for (const Json& file : manifest()["client"]["keys"].items) own[file.text] = key(file.text);
    tools_ = with_keys(tools_, own);
    std::istringstream(key("key_id.txt")) >> key_id_;
  }

  /// By file name, the secret key among them.
  const Files& keys() const { return keys_; }

  /// The files that it loads, and the outputs that it had no secret key for.
  const Files& files() const { return *tools_.files; }

  /// As a SEAL file, for other tools.
  Bytes parameters() const { return save(tools_.context.key_context_data()->parms()); }

  /// What a server needs, once, to compute for this client. None of it is secret.
  Bytes evaluation_keys() const {
    std::vector<Bytes> objects;
    for (const Json& part : manifest()["keys"].items) objects.push_back(key(part["file"].text));
    return pack(key_id_, objects);
  }

  /// Gives a request, or refuses inputs for which the results would be wrong.
  Bytes encrypt(const Arrays& inputs) const {
    return pack(key_id_ + "-" + random_id(), encrypt_inputs(tools_, slots_of(inputs)));
  }

  /// It takes the request's inputs only where the manifest says so.
  Arrays decrypt(const Bytes& reply, const Arrays& inputs = {}) const {
    const Message message = unpack(reply, manifest()["reply"]);
    if (message.key_id != key_id_) throw Refusal("${MESSAGES.foreignReply}");
    const bool needs_inputs = manifest()["needsInputs"].text == "true";
    if (needs_inputs && inputs.empty()) throw Refusal("${MESSAGES.needsInputs}");
    const auto slots = needs_inputs ? slots_of(inputs) : std::vector<Numbers>();
    const Ciphertexts replied = load_all(tools_.context, message.files, manifest()["reply"]);
    const auto decrypted = decrypt_outputs(tools_, replied, slots);
    const auto results = evaluate(manifest()["unpacking"], {inputs, constants_, decrypted});
    Arrays outputs;
    for (std::size_t at = 0; at < results.size(); ++at) {
      outputs[manifest()["outputs"].at(at)["name"].text] = results[at];
    }
    return outputs;
  }

 private:
  const Bytes& key(const std::string& file) const {
    if (!keys_.count(file)) throw Refusal(file + " is missing");
    return keys_.at(file);
  }

  std::vector<Numbers> slots_of(const Arrays& inputs) const {
    check_inputs(inputs);
    return evaluate(manifest()["packing"], {inputs, constants_, {}});
  }

  Tensors constants_;
  Tools tools_;
  Files keys_;
  std::string key_id_;
};`;
}
