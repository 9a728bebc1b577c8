import { textFile } from '../print/code.ts';
import { commandLineUsage, fenced } from '../print/readme.ts';
import { gitIgnore } from '../print/shared.ts';
import type { ProjectFile } from '../project.ts';
import type { Side, Target } from '../target.ts';
import { dialect } from './dialect.ts';
import { moduleFiles } from './modules.ts';

/** 4.4.0 was a security update. */
const SEAL_VERSION = '4.4.3';

const TEST_TARGET = `
add_executable(sample_test EXCLUDE_FROM_ALL test.cpp)
add_custom_target(check COMMAND sample_test)`;

const CLANG_FORMAT = `BasedOnStyle: Google
DerivePointerAlignment: false
# Lines stay broken as they are written, which every version of clang-format agrees on.
ColumnLimit: 0`;

function cmakeLists({ name, role }: Side): string {
  return `cmake_minimum_required(VERSION 3.16)
project(${name} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# No version is asked for, because SEAL's package would then match that minor version alone.
find_package(SEAL QUIET)
if(NOT SEAL_FOUND)
  message(STATUS "SEAL is not installed: fetching version ${SEAL_VERSION}")
  include(FetchContent)
  # The program saves without compression, so SEAL needs none of its own dependencies.
  foreach(option SEAL_BUILD_DEPS SEAL_USE_MSGSL SEAL_USE_ZLIB SEAL_USE_ZSTD)
    set(\${option} OFF CACHE BOOL "")
  endforeach()
  FetchContent_Declare(
    seal
    GIT_REPOSITORY https://github.com/microsoft/SEAL.git
    GIT_TAG v${SEAL_VERSION}
    GIT_SHALLOW TRUE)
  FetchContent_MakeAvailable(seal)
elseif(SEAL_VERSION VERSION_LESS 4.1)
  message(FATAL_ERROR "SEAL \${SEAL_VERSION} is too old. To fetch ${SEAL_VERSION}, configure with "
                      "-DCMAKE_DISABLE_FIND_PACKAGE_SEAL=ON.")
elseif(SEAL_VERSION VERSION_LESS 4.4)
  message(STATUS "SEAL \${SEAL_VERSION} lacks the security update of 4.4.0. To fetch ${SEAL_VERSION}, "
                 "configure with -DCMAKE_DISABLE_FIND_PACKAGE_SEAL=ON.")
endif()

add_executable(main main.cpp)${role === 'server' ? '' : TEST_TARGET}
foreach(target main${role === 'server' ? '' : ' sample_test'})
  target_compile_features(\${target} PRIVATE cxx_std_17)
  target_compile_definitions(\${target} PRIVATE PROJECT_FOLDER="\${CMAKE_CURRENT_SOURCE_DIR}")
  if(TARGET SEAL::seal)
    target_link_libraries(\${target} PRIVATE SEAL::seal)
  else()
    target_link_libraries(\${target} PRIVATE SEAL::seal_shared)
  endif()
  if(MSVC)
    target_compile_options(\${target} PRIVATE /W4 /utf-8)
  else()
    target_compile_options(\${target} PRIVATE -Wall -Wextra)
  endif()
endforeach()`;
}

function files(side: Side): ProjectFile[] {
  return [
    ...moduleFiles(side),
    textFile('CMakeLists.txt', 'plaintext', [cmakeLists(side)]),
    textFile('.clang-format', 'yaml', [CLANG_FORMAT]),
    gitIgnore(side, 'build/'),
  ];
}

function usage(side: Side): string {
  return commandLineUsage(side, {
    needs:
      'It needs a C++17 compiler and CMake 3.16 or later. CMake uses an installed Microsoft SEAL 4.1 or later ' +
      `(name its prefix with \`-DCMAKE_PREFIX_PATH\`), and otherwise fetches version ${SEAL_VERSION} with Git and builds it. ` +
      'Versions before 4.4.0 lack a critical security update.',
    install: ['cmake -S . -B build', 'cmake --build build --parallel'],
    start: (...items) => ['build/main', ...items].join(' '),
    test: `cmake --build ${side.role === 'server' ? '../client/' : ''}build --target check`,
    hasService: false,
    client: fenced(
      'cpp',
      '#include "client.h"',
      '',
      'const Client client;  // or Client(client.keys()) of an earlier one',
      'const Bytes keys = client.evaluation_keys();',
      'const Bytes request = client.encrypt(inputs);  // flat lists by name, row by row',
      'const Arrays outputs = client.decrypt(reply, inputs);',
    ),
    server: fenced(
      'cpp',
      '#include "server.h"',
      '',
      'const Server server;',
      'const Session session = server.load_keys(keys);',
      'const Bytes reply = server.run(session, request);',
    ),
  });
}

export const cpp: Target = { title: 'C++', dialect, files, usage };
