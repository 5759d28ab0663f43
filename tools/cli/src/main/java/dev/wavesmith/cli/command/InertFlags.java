package dev.wavesmith.cli.command;

import dev.wavesmith.cli.options.Option;
import java.util.List;

/**
 * The flags of LLVM's tools that cannot change what a program computes or how it is loaded, and so are accepted. A flag
 * that could, such as one that sets the size of a stack, is honoured or stays an error.
 */
final class InertFlags {
    /** A name that ends in a star stands for all that begin so. */
    private static final String HEURISTICS = """
            global-isel* fast-isel* new-reg-bank-select regalloc* sgpr-regalloc* vgpr-regalloc* wwm-regalloc* misched*
            enable-misched enable-post-misched enable-ipra enable-tail-merge enable-amdgpu-aa enable-new-pm
            enable-no-trapping-fp-math enable-approx-func-fp-math inline-* inlinehint-threshold unroll-*
            vectorize-* slp-* disable-verify verify-* disable-block-placement disable-branch-fold disable-cgp*
            disable-copyprop disable-early-* disable-lsr disable-machine-* disable-post* disable-promote-alloca-*
            disable-simplify-libcalls disable-tail-* disable-loop-unrolling structurizecfg-* split-spill-mode
            asm-verbose asm-show-inst addrsig unique-section-names no-trap-after-noreturn debugger-tune
            amdgpu-atomic-optimizer-strategy amdgpu-attributor-enable amdgpu-bypass-slow-div amdgpu-codegenprepare-*
            amdgpu-dce-in-ra amdgpu-disable-* amdgpu-dpp-combine amdgpu-early-* amdgpu-enable-delay-alu
            amdgpu-enable-image-intrinsic-optimizer amdgpu-enable-max-ilp-scheduling-strategy amdgpu-enable-merge-m0
            amdgpu-enable-pre-ra-optimizations amdgpu-enable-promote-kernel-arguments
            amdgpu-enable-rewrite-partial-reg-uses amdgpu-enable-uniform-intrinsic-combine amdgpu-enable-vopd
            amdgpu-expert-scheduling-mode amdgpu-function-calls amdgpu-hard-clause-length-limit amdgpu-igrouplp-*
            amdgpu-inline-* amdgpu-internalize-symbols amdgpu-ir-lower-kernel-arguments amdgpu-kernarg-preload*
            amdgpu-load-store-vectorizer amdgpu-loop-prefetch amdgpu-lower-module-lds-strategy amdgpu-max-memory-clause
            amdgpu-memcpy-loop-unroll amdgpu-mfma-* amdgpu-nsa-threshold amdgpu-opt-* amdgpu-prealloc-sgpr-spill-vgprs
            amdgpu-promote-alloca-* amdgpu-reassign-regs amdgpu-scalar* amdgpu-sched* amdgpu-sdwa-peephole
            amdgpu-set-wave-priority* amdgpu-simplify-libcall amdgpu-super-align-lds-globals amdgpu-unroll-*
            amdgpu-use-aa-in-codegen amdgpu-use-amdgpu-trackers amdgpu-use-divergent-register-indexing
            amdgpu-vgpr-index-mode pass-remarks pass-remarks-missed""";

    static final List<Option> OPTIONS = List.of(
            Option.value("relocation-model", "MODEL", "Accepted: all code is independent of its position")
                    .oneOf("static", "pic", "dynamic-no-pic", "default"),
            Option.value("code-model", "MODEL", "Accepted: all code reaches any address")
                    .oneOf("tiny", "small", "kernel", "medium", "large"),
            Option.value("frame-pointer", "WHERE", "Accepted: a function has one where it needs one"),
            Option.value("mtune", "GPU", "Accepted: code is tuned for the GPU that it is for"),
            Option.value("x", "LANGUAGE", "Accepted: the contents decide").oneOf("ir", "mir"),
            Option.inert(List.of(HEURISTICS.split("\\s")), "Flags that only steer LLVM's own passes are accepted"));

    private InertFlags() {}
}
