// The command line of each folder: a thin layer on the library.
import { keyFolder, MESSAGES, when } from '../../print/shared.ts';
import type { Role, Side } from '../../target.ts';

const TOO_LARGE = `
      if (std::abs(value) >= std::ldexp(Scalar(1), std::numeric_limits<Scalar>::digits)) {
        throw Refusal(name + " has more digits than a long double");
      }`;

export function foldersSource(side: Side): string {
  return `
using Path = std::filesystem::path;

inline const Path EXCHANGE = PROJECT / ".." / "exchange";

inline const Path KEYS = PROJECT / "${keyFolder(side)}";

inline void write_file(const Path& path, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

inline void write_private(const Path& path, const Bytes& bytes) {
  using std::filesystem::perms;
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::permissions(path.parent_path(), perms::owner_all);
  write_file(path, bytes);
  std::filesystem::permissions(path, perms::owner_read | perms::owner_write);
}

inline Bytes read_message(const Path& folder, const std::string& ticket, const Json& parts) {
  Bytes message = read_file(folder / ticket);
  for (const Json& part : parts.items) message += read_file(folder / part["file"].text);
  return message;
}

/// The ticket goes first and comes last, so half a message is never read.
inline void write_message(const Path& ticket, const std::string& id, const Files& files) {
  std::filesystem::create_directories(ticket.parent_path());
  std::filesystem::remove(ticket);
  for (const auto& [name, bytes] : files) write_file(ticket.parent_path() / name, bytes);
  write_file(ticket, pack(id, {}));
}

inline void write_request(const Path& folder, const Client& client, const Message& request) {
  Files files = request.files;
  files.merge(unpack(client.evaluation_keys(), manifest()["keys"]).files);
  files["parameters.seal"] = client.parameters();
  write_message(folder / "request.txt", request.id, files);
}

inline Files read_keys() {
  Files keys;
  if (!std::filesystem::exists(KEYS)) return keys;
  for (const auto& entry : std::filesystem::directory_iterator(KEYS)) {
    keys[entry.path().filename().string()] = read_file(entry.path());
  }
  // A client of Ringside 0.1 knew its keys by the ticket of their one request.
  if (const auto ticket = keys.find("request.txt"); ticket != keys.end()) {
    keys.emplace("key_id.txt", ticket->second.substr(ticket->second.rfind(' ') + 1));
  }
  return keys;
}

/// The folder comes into place whole. False where another process has just put its own there.
inline bool write_keys(const Files& keys, bool replaces) {
  const Path staging = PROJECT / (".keys-" + random_id());
  try {
    for (const auto& [name, bytes] : keys) write_private(staging / "new" / name, bytes);
    if (replaces && std::filesystem::exists(KEYS)) std::filesystem::rename(KEYS, staging / "old");
    std::filesystem::rename(staging / "new", KEYS);
  } catch (const std::exception&) {
    if (std::filesystem::exists(staging / "old")) std::filesystem::rename(staging / "old", KEYS);
    std::filesystem::remove_all(staging);
    if (replaces || !std::filesystem::exists(KEYS)) throw;
    return false;
  }
  std::filesystem::remove_all(staging);
  return true;
}

/// With the keys that are there. Those that it has to make are saved.
inline Client open_client() {
  const Files stored = read_keys();
  Client client(stored);
  if (client.keys() == stored || write_keys(client.keys(), !stored.empty())) return client;
  return Client(read_keys());
}

inline void print_outputs(const Client& client, const Arrays& outputs, const Path& folder) {
  for (const Json& output : manifest()["outputs"].items) {
    const std::string& name = output["name"].text;
    std::string list;
    for (const Scalar value : outputs.at(name)) {${when(side.parameters.scheme !== 'ckks', TOO_LARGE)}
      list += (list.empty() ? "" : ", ") + in_text(value);
    }
    std::cout << name << " = [" << list << "]\\n";
  }
  for (const Json& output : manifest()["sealed"].items) {
    write_file(folder / output["file"].text, client.files().at(output["file"].text));
    std::cout << output["name"].text << " stays encrypted, in " << output["file"].text << "\\n";
  }
}`;
}

const ENDING = `
int main(int argc, char* argv[]) {
  try {
    run_command({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "Error: " << error.what() << "\\n";
    return 1;
  }
}`;

const HEADING = 'static void run_command(const std::vector<std::string>& args) {';

function newClient(side: Side): string {
  return `const Client client${when(keyFolder(side) === 'keys', '(read_keys())')};`;
}

function whole(side: Side): string {
  return `
${HEADING}
  const Arrays inputs = parse_inputs(read_file(args.empty() ? PROJECT / "inputs.json" : Path(args[0])));
  ${newClient(side)}
  const Bytes request = client.encrypt(inputs);

  const Server server;
  const Session session = server.load_keys(client.evaluation_keys());
  const Bytes reply = server.run(session, request);

  print_outputs(client, client.decrypt(reply, inputs), PROJECT);
}`;
}

const CLIENT = `
/// Only a program that needs a request's inputs to decrypt its reply keeps them.
static Path kept_inputs(const Message& message) {
  return PROJECT / "requests" / (message.id + ".json");
}

static void keygen(bool force) {
  if (read_keys().count("secret_key.seal") && !force) {
    throw std::invalid_argument("${MESSAGES.keysExist}");
  }
  write_keys(Client(force ? Files() : read_keys()).keys(), true);
  std::cout << "${MESSAGES.keysWritten}\\n";
}

static void send_request(const Path& folder, const Path& inputs_file) {
  const std::string text = read_file(inputs_file);
  const Client client = open_client();
  const Message request = unpack(client.encrypt(parse_inputs(text)), manifest()["request"]);
  if (manifest()["needsInputs"].text == "true") write_private(kept_inputs(request), text);
  write_request(folder, client, request);
  std::cout << "${MESSAGES.requestWritten}\\n";
}

static void read_reply(const Path& folder) {
  const Bytes reply = read_message(folder, "reply.txt", manifest()["reply"]);
  const Path asked = folder / "request.txt", kept = kept_inputs(unpack(reply, manifest()["reply"]));
  if (std::filesystem::exists(asked) && reply.rfind(read_file(asked), 0) != 0) {
    throw std::runtime_error("${MESSAGES.staleReply}");
  }
  const Client client(read_keys());
  const Arrays inputs = std::filesystem::exists(kept) ? parse_inputs(read_file(kept)) : Arrays();
  print_outputs(client, client.decrypt(reply, inputs), folder);
  std::cerr << "${MESSAGES.keepPrivate}\\n";
}

${HEADING}
  const std::string command = args.empty() ? "" : args[0];
  const Path folder = args.size() > 1 ? Path(args[1]) : EXCHANGE;
  const Path inputs_file = args.size() > 2 ? Path(args[2]) : PROJECT / "inputs.json";
  if (command == "keygen") return keygen(args.back() == "--force");
  if (command == "encrypt") return send_request(folder, inputs_file);
  if (command == "decrypt") return read_reply(folder);
  throw std::invalid_argument("${MESSAGES.clientUsage}");
}`;

const SERVER = `
${HEADING}
  const Path folder = args.empty() ? EXCHANGE : Path(args[0]);
  const Server server;
  const Session session = server.load_keys(read_message(folder, "request.txt", manifest()["keys"]));
  const Bytes request = read_message(folder, "request.txt", manifest()["request"]);
  const Message reply = unpack(server.run(session, request), manifest()["reply"]);
  write_message(folder / "reply.txt", reply.id, reply.files);
  std::cout << "${MESSAGES.replyWritten}\\n";
}`;

export function mainSource(side: Side): string {
  const sources: Record<Role, string> = { whole: whole(side), client: CLIENT, server: SERVER };
  return `${sources[side.role]}\n${ENDING}`;
}

const ANSWER_HERE = `  const Server server;
  const Bytes reply = server.run(server.load_keys(client.evaluation_keys()), client.encrypt(inputs));`;

const ANSWER_BESIDE = `  const Path folder = std::filesystem::temp_directory_path() / ("sample-" + random_id());
  write_request(folder, client, unpack(client.encrypt(inputs), manifest()["request"]));
  std::ostringstream command;
  command << PROJECT / ".." / "server" / "build" / "main" << " " << folder;
  if (std::system(command.str().c_str()) != 0) return 1;
  const Bytes reply = read_message(folder, "reply.txt", manifest()["reply"]);
  std::filesystem::remove_all(folder);`;

export function testSource(side: Side): string {
  return `
int main() {
  const Arrays inputs = parse_inputs(read_file(PROJECT / "inputs.json"));
  ${newClient(side)}
${side.role === 'whole' ? ANSWER_HERE : ANSWER_BESIDE}
  const Arrays outputs = client.decrypt(reply, inputs);

  const Json expected = parse_json(read_file(PROJECT / "expected.json"));
  for (const Json& output : expected.items) {
    const Numbers& values = outputs.at(output["name"].text);
    for (std::size_t at = 0; at < values.size(); ++at) {
      const Json& wanted = output["values"].at(at);
      if (wanted.text == "null" || std::abs(values[at] - wanted.number()) <= output["within"].real()) continue;
      std::cerr << output["name"].text << "[" << at << "] is " << values[at] << ", not " << wanted.text << "\\n";
      return 1;
    }
  }
  std::cout << "The sample inputs give the results that the script means.\\n";
}`;
}
