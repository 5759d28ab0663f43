"""Compiles LLVM IR for a GPU.

The compiler is two files among the action's inputs, and its output depends on nothing but those and the arguments. So the
action can run on any machine with Linux on x86-64, and its result can be shared through a cache.
"""

def _gpu_binary(ctx):
    output = ctx.actions.declare_file(ctx.label.name)
    arguments = ctx.actions.args()
    arguments.add("compile")
    arguments.add_all(ctx.files.srcs)
    arguments.add_all(ctx.files.libraries, before_each = "--link")
    arguments.add("--target", ctx.attr.target)
    arguments.add("-o", output)
    ctx.actions.run(
        executable = ctx.file._compiler,
        arguments = [arguments],
        inputs = ctx.files.srcs + ctx.files.libraries,
        tools = [ctx.file._compiler_library],
        outputs = [output],
        mnemonic = "WavesmithCompile",
        progress_message = "Compiling %{label} for " + ctx.attr.target,
    )
    return DefaultInfo(files = depset([output]))

gpu_binary = rule(
    implementation = _gpu_binary,
    attrs = {
        "srcs": attr.label_list(allow_files = [".ll", ".bc"], mandatory = True, doc = "Linked into one program."),
        "libraries": attr.label_list(allow_files = [".ll", ".bc"], doc = "The program gets what it uses of these."),
        "target": attr.string(mandatory = True, doc = "One of `wavesmith targets`."),
        "_compiler": attr.label(default = "@wavesmith//:wavesmith", allow_single_file = True),
        "_compiler_library": attr.label(default = "@wavesmith//:lib/libwavesmith.so.1", allow_single_file = True),
    },
)
