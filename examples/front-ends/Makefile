# Each front end writes LLVM IR, and Wavesmith turns that into a code object. Try: make GPU=gfx942 zig.hsaco
GPU ?= gfx1100
WAVESMITH ?= wavesmith
CLANG ?= clang-22
MLIR_OPT ?= mlir-opt-22
MLIR_TRANSLATE ?= mlir-translate-22
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))

all: hip.hsaco openmp.hsaco zig.hsaco rust.hsaco mlir.hsaco

%.hsaco: %.bc
	$(WAVESMITH) compile $< --target $(GPU) -o $@

%.hsaco: %.ll
	$(WAVESMITH) compile $< --target $(GPU) -o $@

# Wavesmith does the optimizing, so clang runs none of LLVM's passes.
DEVICE = --offload-arch=$(GPU) --offload-device-only -nogpuinc -nogpulib -O2 -Xclang -disable-llvm-passes -c -emit-llvm

hip.bc: sum.hip
	$(CLANG) $(DEVICE) $< -o $@

openmp.bc: saxpy.c
	$(CLANG) -fopenmp -fopenmp-extensions $(DEVICE) $< -o $@

zig.bc: saxpy.zig
	zig build-obj -target amdgcn-amdhsa -mcpu $(GPU) -O ReleaseFast -fno-emit-bin -femit-llvm-bc=$@ $<

# The translation takes the gpu.module alone.
mlir.ll: saxpy.mlir
	$(MLIR_OPT) $< --convert-scf-to-cf --convert-gpu-to-rocdl='chipset=$(GPU) use-bare-ptr-memref-call-conv=1' \
	    --reconcile-unrealized-casts -o lowered.mlir
	sed -n '/gpu.module/,/^  }/p' lowered.mlir | $(MLIR_TRANSLATE) --no-implicit-module --mlir-to-llvmir -o $@

# Rust's AMDGPU target is unstable, and comes without a compiled core library. A kernel only inlines from it, so its
# metadata is enough.
RUSTC = RUSTC_BOOTSTRAP=1 rustc --edition 2024 --crate-type lib --target amdgcn-amd-amdhsa -Ctarget-cpu=$(GPU) -O -L .

rust.bc: saxpy.rs libcore.rmeta libcompiler_builtins.rmeta
	$(RUSTC) --emit=llvm-bc=$@ $<

libcore.rmeta:
	$(RUSTC) --crate-name core --cap-lints allow -Zalways-encode-mir --emit=metadata \
	    "$$(rustc --print sysroot)/lib/rustlib/src/rust/library/core/src/lib.rs"

libcompiler_builtins.rmeta: libcore.rmeta
	echo '#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]' | \
	    $(RUSTC) --crate-name compiler_builtins --cap-lints allow --emit=metadata -
