"""Another project takes Sapwood's sources into its own build, which compiles, links and runs.

That takes a quarter of an hour of CPU time, unless ccache has the objects of the build under test.
Its keys hold paths as seen from the compiler's working directory. So Sapwood's objects go two
folders below its sources, as a preset's do, and the compiler runs there. A flag that differs from
the preset's is then a miss, and is really compiled.
"""

import os
import re
import shutil

import pytest

from harness.installation import BUILD, run
from harness.servers import PATIENCE_S, ROOT

WAYS = {
    "add_subdirectory": """
        execute_process(COMMAND git clone --quiet "{sources}" "{checkout}")
        add_subdirectory("{checkout}" "{objects}")""",
    "FetchContent": """
        include(FetchContent)
        FetchContent_Declare(sapwood GIT_REPOSITORY "file://{sources}" GIT_TAG main
                             SOURCE_DIR "{checkout}" BINARY_DIR "{objects}"
                             PATCH_COMMAND mkdir -p "{objects}")
        FetchContent_MakeAvailable(sapwood)""",
}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A repository of the present files, whether or not they are committed."""
    folder = tmp_path_factory.mktemp("sources")
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    for name in "cmake", "include", "src":
        shutil.copytree(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message=Sources")
    return folder


def setting_of_build(name):
    return re.search(f"^{name}:.*?=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def configure_host(folder, way, sources, *flags):
    """Returns its build folder."""
    checkout = folder / "sapwood"
    objects = checkout / "build/host"
    shutil.copy(ROOT / "examples/tour.cpp", folder)
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(host CXX)
        set(CMAKE_CXX_COMPILER_LAUNCHER
            env -C "{objects}" "CCACHE_BASEDIR={checkout}" CCACHE_NOHASHDIR=1 ccache)
        {WAYS[way].format(sources=sources, checkout=checkout, objects=objects)}
        unset(CMAKE_CXX_COMPILER_LAUNCHER)
        add_executable(tour tour.cpp)
        target_link_libraries(tour PRIVATE sapwood::sapwood)
    """)
    run("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", *flags)
    return folder / "build"


@pytest.mark.parametrize("way", WAYS)
def test_it_compiles_links_and_runs(way, sources, tmp_path):
    flags = [f"-D{name}={setting_of_build(name)}"
             for name in ("CMAKE_CXX_COMPILER", "SAPWOOD_WERROR")]
    build = configure_host(tmp_path, way, sources, *flags)
    run("ninja", "-C", build, f"-j{len(os.sched_getaffinity(0))}", timeout=30 * PATIENCE_S)
    assert "appended 998 rows" in run(build / "tour")


@pytest.mark.parametrize("build_type, level, own_level", [
    ("", ["-O2"], []), ("Release", ["-O2"], ["-O3"]), ("Debug", [], []),
])
def test_it_adds_only_the_library_and_keeps_its_flags_to_itself(
    build_type, level, own_level, sources, tmp_path
):
    build = configure_host(tmp_path, "add_subdirectory", sources,
                           f"-DCMAKE_BUILD_TYPE={build_type}")
    commands = run("ninja", "-C", build, "-t", "commands").splitlines()
    assert [command for command in commands if "src/cli" in command or "-Werror" in command] == []
    assert "libsapwood.so" in commands[-1] and "-o tour " in commands[-1]

    (engine,) = [command for command in commands if re.search(" -c .*/src/engine/", command)]
    assert re.findall(r" (-O\w)", engine)[-1:] == level

    (own,) = [command for command in commands if command.endswith("/tour.cpp")]
    assert re.findall(r" (-O\w)", own) == own_level
    assert "-Wall" not in own and "/src" not in own.replace(str(tmp_path), "")
