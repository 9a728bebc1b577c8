// The C++ side of foreign.native.test.ts. It does what foreign.py's `read` does, for each prefix.
#include <fstream>
#include <iostream>
#include <seal/seal.h>

using namespace seal;

template <class Object> Object load(const SEALContext &context, const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  Object object;
  object.load(context, file);
  return object;
}

int main(int count, char **prefixes) {
  for (int index = 1; index < count; index++) {
    const std::string prefix = prefixes[index];
    std::ifstream file(prefix + "parameters", std::ios::binary);
    EncryptionParameters parameters;
    parameters.load(file);
    SEALContext context(parameters);
    Evaluator evaluator(context);
    Ciphertext x = load<Ciphertext>(context, prefix + "ciphertext"), fresh;
    Encryptor(context, load<PublicKey>(context, prefix + "public"))
        .encrypt(load<Plaintext>(context, prefix + "plaintext"), fresh);
    evaluator.square_inplace(x);
    evaluator.relinearize_inplace(x, load<RelinKeys>(context, prefix + "relin"));
    evaluator.add_inplace(x, fresh);
    evaluator.rotate_rows_inplace(x, 1, load<GaloisKeys>(context, prefix + "galois"));
    Plaintext result;
    Decryptor(context, load<SecretKey>(context, prefix + "secret")).decrypt(x, result);
    std::vector<std::int64_t> values;
    BatchEncoder(context).decode(result, values);
    std::cout << (index == 1 ? "[[" : ",[") << values[0] << "," << values[1] << "," << values[2] << "]";
  }
  std::cout << "]\n";
}
