/**
 * The text form of the machine IR, for {@code -print-after} and for tests of single passes.
 *
 * <pre>
 * function amdgpu_kernel &#64;scale frame:16
 * bb.0: "entry" -&gt; bb.1 lanes-&gt; bb.1
 *   %v0x2 = global_load_b64 v0, s[4:5] offset:8 space:1
 *   %v2 = v_mul_f32 0x3fc00000, %v0x2[1] encoding:e32
 * bb.1: depth:1
 *   s_waitcnt vmcnt(0)
 * </pre>
 *
 * <p>Opcodes have their names from the instruction table, whatever the GPU calls them, and list all their operands. A
 * virtual register has a bank, a number and, if it is a tuple, a width; brackets pick some of its dwords. {@code ::}
 * joins the halves of a VOPD pair, and {@code ;} starts a comment.
 */
package dev.wavesmith.amdgpu.compiler.mir.text;
