/* Compiles a kernel for the target that the command line names, runs it, and prints what it stored. */
#include <stdio.h>
#include <stdlib.h>
#include <wavesmith.h>

static const char KERNEL[] =
    "target triple = \"spirv64\"\n"
    "declare spir_func i64 @_Z13get_global_idj(i32)\n"
    "define spir_kernel void @squares(ptr addrspace(1) %out) {\n"
    "  %id = call spir_func i64 @_Z13get_global_idj(i32 0)\n"
    "  %number = trunc i64 %id to i32\n"
    "  %square = mul i32 %number, %number\n"
    "  %element = getelementptr i32, ptr addrspace(1) %out, i64 %id\n"
    "  store i32 %square, ptr addrspace(1) %element\n"
    "  ret void\n"
    "}\n";

/* Prints the warnings, or the error and exits. */
static const wavesmith_result *succeeded(const wavesmith_result *result) {
  for (size_t i = 0; i < result->diagnostic_count; i++) {
    fprintf(stderr, "%s\n", result->diagnostics[i].text);
  }
  if (result->status != WAVESMITH_OK) {
    exit(1);
  }
  return result;
}

int main(int argc, char **argv) {
  wavesmith_file source = {"squares.ll", KERNEL, sizeof KERNEL - 1};
  wavesmith_options options = WAVESMITH_OPTIONS(argc > 1 ? argv[1] : "gfx942");
  const wavesmith_result *code = succeeded(wavesmith_compile(&source, &options));

  int32_t squares[8] = {0};
  wavesmith_file program = {"squares", code->data, code->size};
  wavesmith_argument out = {.kind = WAVESMITH_BUFFER, .data = squares, .size = sizeof squares};
  wavesmith_launch launch = {
      .version = WAVESMITH_INTERFACE, .global_size = {8}, .arguments = &out, .argument_count = 1};
  wavesmith_free(succeeded(wavesmith_run(&program, &launch)));
  wavesmith_free(code);

  for (int i = 0; i < 8; i++) {
    printf(i < 7 ? "%d " : "%d\n", squares[i]);
  }
  return 0;
}
