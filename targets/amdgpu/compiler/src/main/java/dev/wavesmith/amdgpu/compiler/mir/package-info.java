/**
 * The machine IR: GPU instructions over virtual and physical registers.
 *
 * <p>Every 32-bit register, physical or virtual, is a numbered <em>unit</em>, and an operand is a run of units. So one
 * array serves any analysis before and after assignment, and a part of a tuple is an operand like any other.
 *
 * <p>A function has two control-flow graphs over the same blocks. The <em>lane</em> graph is the one that a single
 * work-item sees, and VGPRs live on it. The <em>wave</em> graph is the one that the program counter takes, through both
 * sides of a divergent branch, and SGPRs live on it.
 *
 * <p>There are no phis: a register that stands for one is written in each predecessor.
 */
package dev.wavesmith.amdgpu.compiler.mir;
