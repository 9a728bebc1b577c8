import { textFile } from '../print/code.ts';
import { commandLineUsage, fenced } from '../print/readme.ts';
import { gitIgnore } from '../print/shared.ts';
import { WIDTH } from '../print/text.ts';
import type { ProjectFile } from '../project.ts';
import type { Side, Target } from '../target.ts';
import { dialect } from './dialect.ts';
import { moduleFiles } from './modules.ts';

/** seal-python returns NumPy arrays, but does not ask for NumPy itself. */
const REQUIREMENTS = `seal-python==4.4.0
numpy==2.3.5; python_version >= "3.11"
numpy==2.2.6; python_version < "3.11"`;

const PYPROJECT = `[tool.ruff]
line-length = ${WIDTH}

[tool.black]
line-length = ${WIDTH}

[tool.mypy]
strict = true

# seal-python has type stubs, but does not mark them for type checkers.
[[tool.mypy.overrides]]
module = "seal"
ignore_missing_imports = true`;

const SERVICE_REQUIREMENTS = `fastapi==0.163.2; python_version >= "3.11"
fastapi<0.163; python_version < "3.11"
uvicorn==0.54.0`;

function files(side: Side): ProjectFile[] {
  return [
    ...moduleFiles(side),
    textFile('requirements.txt', 'plaintext', [
      REQUIREMENTS,
      ...(side.role === 'server' ? [SERVICE_REQUIREMENTS] : []),
    ]),
    textFile('pyproject.toml', 'ini', [PYPROJECT]),
    gitIgnore(side, '__pycache__/', '.venv/'),
  ];
}

function usage(side: Side): string {
  return commandLineUsage(side, {
    needs:
      'It needs Python 3.10 or later, best in a virtual environment. seal-python has no wheel for Linux on Arm, Intel Macs ' +
      'or Alpine. There, build it from its source, or export as JavaScript or C++.',
    install: ['pip install -r requirements.txt'],
    start: (...items) => ['python main.py', ...items].join(' '),
    test: side.role === 'server' ? 'python -m unittest discover ../client' : 'python -m unittest',
    hasService: true,
    client: fenced(
      'python',
      'from client import Client',
      '',
      'client = Client()  # or Client(client.keys) of an earlier one',
      'keys = client.evaluation_keys()',
      'request = client.encrypt(inputs)',
      'outputs = client.decrypt(reply, inputs)',
    ),
    server: fenced(
      'python',
      'from server import Server',
      '',
      'server = Server()',
      'session = server.load_keys(keys)',
      'reply = server.run(session, request)',
    ),
  });
}

export const python: Target = { title: 'Python', dialect, files, usage };
