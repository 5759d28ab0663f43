/**
 * Instruction selection: from legal IR to machine IR over virtual registers, in one walk.
 *
 * <p>Each class selects one family of operations. It uses the scalar unit when the operands are in SGPRs, and may look
 * through the instructions that define them, to fold those in; what that leaves unused is removed afterwards.
 *
 * <p>A value is a list of dwords, each a register or a constant, so taking vectors apart and putting them together
 * costs nothing. A value narrower than 32 bits has anything in the rest of its register. An {@code i1} is a lane mask,
 * with anything in the bits of inactive lanes.
 */
package dev.wavesmith.amdgpu.compiler.select;
