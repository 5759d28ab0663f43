"""Real shaders: GLSL from Debian's packages and from this folder, as Mesa's Vulkan driver hands it to its compilers.

RADV builds pipelines for any AMD GPU without having one. It comes from Debian 13, unpacked with all that it needs.
"""

import itertools
import os
import re
import subprocess
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FAMILIES = {"gfx900": "vega10", "gfx1030": "navi21", "gfx1100": "navi31", "gfx1201": "gfx1201"}

INSTALL = r"""
set -e; mkdir -p "$1"; cd "$1"; mkdir -p lists/partial debs/partial none tree; : >status
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
get() {
  apt-get -qq -o Dir::Etc::SourceList="$root/sources.list" -o Dir::Etc::SourceParts="$root/none" \
    -o Dir::State::Lists="$root/lists" -o Dir::State::status="$root/status" -o Dir::Cache="$root" \
    -o Dir::Cache::Archives="$root/debs" -o APT::Sandbox::User="$(id -un)" "$@"
}
root=$PWD
get update
get install -y --download-only --no-install-recommends mesa-vulkan-drivers glslang-tools
(cd debs && get download vkmark glmark2-data libvulkan-dev)
for package in debs/*.deb; do dpkg -x "$package" tree; done
rm -r debs lists
"""

# Vulkan's numbers.
STAGES = {"vert": 1, "tesc": 2, "tese": 4, "geom": 8, "frag": 16, "comp": 32}
SAMPLED_IMAGE, STORAGE_IMAGE, UNIFORM_BUFFER, STORAGE_BUFFER = 1, 3, 6, 7
RGBA8, RGBA16F, RGBA32UI, R32UI, R32F, NEXT_WIDTH = 37, 97, 107, 98, 100, 3

MESHES = ["", "SKINNED", "INSTANCED", "MORPHED", "DISPLACED CLIPPED", "SWAYING INSTANCED", "SKINNED MORPHED"]
SURFACES = [
    "",
    "BUMPY",
    "CUT_OUT",
    "PARALLAX BUMPY",
    "DISSOLVING",
    "FACETED",
    "TRIPLANAR",
    "BINDLESS BUMPY",
    "IMPOSTOR",
]
LIGHTINGS = ["LIGHTS", "CLUSTERED FOGGY", "SHADOWED SKY", "DEFERRED", "LISTED", "LIGHTS SHADOWED SKY FOGGY"]
EFFECTS = [
    "RESOLVE",
    "BLUR",
    "SMOOTH",
    "SHARPEN",
    "OCCLUSION",
    "SHADE",
    "MARCH",
    "CLOUDS",
    "TONE",
    "SHADE OCCLUSION TONE",
]
JOBS = ["HISTOGRAM", "SCAN", "CULL", "BODIES", "SHRINK"]

VKMARK = """
desktop:desktop effect2d:effect2d-blur effect2d:effect2d-edge effect2d:effect2d-none light-advanced:light-advanced
light-basic-tex:light-basic-tex light-basic:light-basic light-phong:light-cel light-phong:light-phong vkcube:vkcube
"""
GLMARK = """
buffer-wireframe bump-height bump-normals bump-normals-tangent bump-poly depth desktop gradient ideas-lamp-lit
ideas-logo ideas-logo-shadow ideas-paper ideas-table ideas-text jellyfish light-advanced light-basic light-refract
shadow terrain text-renderer light-phong:light-cel light-basic:light-basic-tex terrain-texture:terrain-noise
terrain-texture:terrain-normalmap terrain-texture:terrain-luminance
"""

# glmark2 is written for OpenGL ES 2, and puts these values into its shaders as it loads them.
OLD_GLSL = """#define attribute in
#define texture2D texture
#define HIGHP_OR_DEFAULT
#define MEDIUMP_OR_DEFAULT
"""
GLMARK_VALUES = {
    "LightSourcePosition": "vec4",
    "LightSourceHalfVector": "vec3",
    "MaterialDiffuse": "vec4",
    "LightColor": "vec4",
    "TextureStepX": "float",
    "TextureStepY": "float",
    "RefractiveIndex": "float",
    "PI": "float",
    "CenterPoint": "vec3",
}


@dataclass(frozen=True)
class Pipeline:
    name: str
    sources: dict[str, str]
    """GLSL by the file suffix of its stage."""


def own_pipelines() -> Iterator[Pipeline]:
    def variant(files: str, options: str) -> Pipeline:
        head = "#version 460\n#extension GL_GOOGLE_include_directive : require\n"
        head += "".join(f"#define {option}\n" for option in options.split())
        stages = {file.split(".")[1]: head + (HERE / "glsl" / file).read_text() for file in files.split()}
        return Pipeline("-".join([*stages, *options.lower().split()]), stages)

    for mesh, (surface, lighting) in zip(itertools.cycle(MESHES), itertools.product(SURFACES, LIGHTINGS)):
        yield variant("mesh.vert material.frag", f"{mesh} {surface} {lighting}")
    for between in ("patch.tesc patch.tese", "shells.geom", "patch.tesc patch.tese shells.geom"):
        for options in ("LIGHTS", "SKINNED CUT_OUT SKY"):
            yield variant(f"mesh.vert {between} material.frag", options)
    yield from (variant("screen.vert screen.frag", effect) for effect in EFFECTS)
    yield from (variant("work.comp", job) for job in JOBS)


def modernized(text: str, stage: str) -> str:
    head = "#version 460\n" + OLD_GLSL + f"#define varying {'out' if stage == 'vert' else 'in'}\n"
    for name, kind in GLMARK_VALUES.items():
        if re.search(rf"\b{name}\b", text) and not re.search(rf"\b{kind} +{name}\b", text):
            head += f"uniform {kind} {name};\n"
    if stage == "frag":
        head += "layout(location = 0) out vec4 fragmentColor;\n"
    return head + re.sub(r"#version.*", "", text).replace("gl_FragColor", "fragmentColor")


def packaged_pipelines(share: Path) -> Iterator[Pipeline]:
    for package, pairs in (("vkmark", VKMARK), ("glmark2", GLMARK)):
        for pair in pairs.split():
            names = {"vert": pair.split(":")[0], "frag": pair.split(":")[-1]}
            sources = {
                stage: (share / package / "shaders" / f"{name}.{stage}").read_text() for stage, name in names.items()
            }
            if package == "glmark2":
                sources = {stage: modernized(text, stage) for stage, text in sources.items()}
            yield Pipeline(f"{package}-{names['frag']}", sources)


def interface(assembly: str, stage: str) -> Iterator[str]:
    """The items of `capture` for the variables of a disassembled SPIR-V module."""
    defined = {name: rest.split() for name, rest in re.findall(r"(%\d+) = (.*)", assembly)}
    marks = {(name, mark): value for name, mark, value in re.findall(r"OpDecorate (%\d+) (\w+) (\d+)", assembly)}
    for name, words in defined.items():
        if words[0] != "OpVariable":
            continue
        kind, storage, count = defined[defined[words[1]][2]], words[2], "1"
        if (name, "Binding") in marks:
            if kind[0] == "OpTypeArray":
                kind, count = defined[kind[1]], defined[kind[2]][2]
            descriptor = {"Uniform": UNIFORM_BUFFER, "StorageBuffer": STORAGE_BUFFER}.get(
                storage, STORAGE_IMAGE if kind[0] == "OpTypeImage" else SAMPLED_IMAGE
            )
            yield f"binding:{marks.get((name, 'DescriptorSet'), 0)}:{marks[name, 'Binding']}:{descriptor}:{count}"
        elif (name, "Location") in marks and (stage, storage) in (("vert", "Input"), ("frag", "Output")):
            scalar, width = (defined[kind[1]], int(kind[2])) if kind[0] == "OpTypeVector" else (kind, 1)
            is_float, location = scalar[0] == "OpTypeFloat", marks[name, "Location"]
            if stage == "vert":
                yield f"attribute:{location}:{(R32F if is_float else R32UI) + NEXT_WIDTH * (width - 1)}"
            else:
                yield f"color:{(RGBA8 if location == '0' else RGBA16F) if is_float else RGBA32UI}"


class Radv:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tree = folder / "tree/usr"
        self.libraries = self.tree / "lib/x86_64-linux-gnu"
        if not self.tree.exists():
            subprocess.run(["sh", "-c", INSTALL, "sh", folder], check=True)
        (folder / "include").mkdir(exist_ok=True)
        for headers in ("vulkan", "vk_video"):
            if not (folder / "include" / headers).exists():
                (folder / "include" / headers).symlink_to(self.tree / "include" / headers)
        subprocess.run(
            [
                "cc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-I",
                folder / "include",
                HERE / "capture.c",
                "-o",
                folder / "capture",
            ],
            check=True,
        )

    def run(self, *command: str | Path, folder: Path | None = None, **variables: str) -> str:
        loader: list[str | Path] = [self.libraries / "ld-linux-x86-64.so.2", "--library-path", self.libraries]
        done = subprocess.run(
            [*loader, *command], cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise RuntimeError(f"{command[0]} failed in {folder}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def recipe(self, pipeline: Pipeline, folder: Path) -> list[str]:
        for stage, text in pipeline.sources.items():
            (folder / f"shader.{stage}").write_text(text)
        self.run(
            self.tree / "bin/glslang",
            "--target-env",
            "vulkan1.3",
            "-R",
            "--amb",
            "--aml",
            "-l",
            f"-I{HERE / 'glsl'}",
            *(f"shader.{stage}" for stage in pipeline.sources),
            folder=folder,
        )
        items = []
        for stage in pipeline.sources:
            assembly = self.run(self.tree / "bin/spirv-dis", "--raw-id", f"{stage}.spv", folder=folder)
            items += [f"stage:{STAGES[stage]}:{stage}.spv", *interface(assembly, stage)]
        return [item for index, item in enumerate(items) if item.startswith("color") or item not in items[:index]]

    def capture(self) -> None:
        """Leaves GPU/NAME.N.ll, and ACO's code for it as GPU/NAME.N.aco, for program N of each pipeline."""
        version = str(zlib.crc32(b"".join(file.read_bytes() for file in sorted((HERE / "glsl").iterdir()))))
        for pipeline in [*own_pipelines(), *packaged_pipelines(self.tree / "share")]:
            folder = self.folder / "pipelines" / pipeline.name
            stamp = folder / "captured"
            if stamp.exists() and stamp.read_text() == version:
                continue
            for stale in self.folder.glob(f"gfx*/{pipeline.name}.*"):
                stale.unlink()
            folder.mkdir(parents=True, exist_ok=True)
            items = self.recipe(pipeline, folder)
            for gpu, family in FAMILIES.items():
                (self.folder / gpu).mkdir(exist_ok=True)
                try:
                    self.capture_one(folder, items, gpu, "llvm", "LLVM IR", "ll")
                    self.capture_one(folder, items, gpu, "", "Assembly", "aco")
                except RuntimeError as failure:
                    # The driver's own LLVM gives up on a few pipelines, and then there is no IR.
                    print(f"{pipeline.name} is left out for {family}: {str(failure).strip().splitlines()[-1]}")
            stamp.write_text(version)

    def capture_one(self, folder: Path, items: list[str], gpu: str, debug: str, title: str, suffix: str) -> None:
        self.run(
            self.folder / "capture",
            self.libraries / "libvulkan_radeon.so",
            "program",
            *items,
            folder=folder,
            RADV_FORCE_FAMILY=FAMILIES[gpu],
            RADV_DEBUG=f"nocache,{debug}",
        )
        for text in folder.glob(f"program.*.{title}"):
            text.rename(self.folder / gpu / f"{folder.name}.{text.name.split('.')[1]}.{suffix}")
        for other in folder.glob("program.*"):
            other.unlink()
