"""Another project takes Sapwood's sources into its own build.

Compiling the engine again would take minutes. So the program is compiled as that build says, and
then linked to the library that has been built already.
"""

import shutil

import pytest

from harness.installation import BUILD, run
from harness.servers import ROOT

WAYS = {
    "add_subdirectory": 'add_subdirectory("{sources}" sapwood)',
    "FetchContent": """
        include(FetchContent)
        FetchContent_Declare(sapwood GIT_REPOSITORY "file://{sources}" GIT_TAG main)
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


@pytest.mark.parametrize("way", WAYS)
def test_it_adds_the_library_and_nothing_else(way, sources, tmp_path):
    shutil.copy(ROOT / "examples/tour.cpp", tmp_path)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(host CXX)
        {WAYS[way].format(sources=sources)}
        add_executable(tour tour.cpp)
        target_link_libraries(tour PRIVATE sapwood::sapwood)
    """)
    build = tmp_path / "build"
    run("cmake", "-S", tmp_path, "-B", build, "-G", "Ninja")

    commands = run("ninja", "-C", build, "-t", "commands").splitlines()
    assert any("src/engine/session.cpp" in command for command in commands)
    assert [command for command in commands if "src/cli" in command or "-Werror" in command] == []
    assert "libsapwood.so" in commands[-1] and "-o tour " in commands[-1]

    (compilation,) = [command for command in commands if command.endswith("/tour.cpp")]
    assert "-Wall" not in compilation and "/src" not in compilation.replace(str(tmp_path), "")
    (build / "CMakeFiles/tour.dir").mkdir(exist_ok=True)
    run("sh", "-c", compilation, cwd=build)
    run("c++", "CMakeFiles/tour.dir/tour.cpp.o", BUILD / "libsapwood.so", "-o", "tour", cwd=build)
    assert "appended 998 rows" in run(build / "tour", env={"LD_LIBRARY_PATH": BUILD})
