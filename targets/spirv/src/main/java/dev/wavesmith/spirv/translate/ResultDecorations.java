package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.FPFastMathMode;
import dev.wavesmith.spirv.mapping.AliasScopeDeclarations;
import dev.wavesmith.spirv.mapping.Annotations;
import dev.wavesmith.spirv.mapping.GlobalDeclarations;

/** Passes on what the flags and metadata of an instruction say, as far as the enabled extensions can. */
final class ResultDecorations {
    private final GlobalDeclarations globals;
    private final ModuleBuilder module;
    private final boolean hasWrapFlags;
    private final boolean hasMaximumError;
    private final boolean hasFineFloatControls;

    ResultDecorations(GlobalDeclarations globals) {
        this.globals = globals;
        this.module = globals.module();
        SpirvEnvironment environment = module.environment();
        hasWrapFlags = environment.has(Extension.SPV_KHR_no_integer_wrap_decoration);
        hasMaximumError = environment.has(Extension.SPV_INTEL_fp_max_error);
        hasFineFloatControls = environment.has(Extension.SPV_KHR_float_controls2);
    }

    void apply(Instruction instruction, Id result) {
        int id = result.number();
        Opcode opcode = instruction.opcode();
        if (opcode.isFloatBinary()) {
            relax(instruction, id);
        }
        if (result.type().holdsBfloats() && (opcode.isFloatBinary() || opcode == Opcode.FNEG)) {
            module.requirements().require(Capability.BFloat16ArithmeticINTEL);
        } else if (opcode == Opcode.FCMP && instruction.operand(0).type().scalar() == Type.BFLOAT) {
            module.requirements().require(Capability.BFloat16ArithmeticINTEL);
        }
        if (hasWrapFlags
                && (opcode == Opcode.ADD || opcode == Opcode.SUB || opcode == Opcode.MUL || opcode == Opcode.SHL)) {
            decorateIf(instruction.has(Flags.NSW), id, Decoration.NoSignedWrap);
            decorateIf(instruction.has(Flags.NUW), id, Decoration.NoUnsignedWrap);
        }
        if (hasMaximumError
                && instruction.metadata("fpmath") instanceof MetadataNode accuracy
                && accuracy.value(0) instanceof ConstantFloat ulps) {
            module.decorate(id, Decoration.FPMaxErrorDecorationINTEL, Float.floatToIntBits((float) ulps.value()));
        }
        if (opcode == Opcode.CALL) {
            int scopes = globals.aliasScopes().of(instruction, AliasScopeDeclarations.SCOPES);
            int disjoint = globals.aliasScopes().of(instruction, AliasScopeDeclarations.DISJOINT_SCOPES);
            decorateIf(scopes != 0, id, Decoration.AliasScopeINTEL, scopes);
            decorateIf(disjoint != 0, id, Decoration.NoAliasINTEL, disjoint);
        }
        globals.annotations().apply(id, instruction.metadata(Annotations.METADATA));
    }

    private void relax(Instruction instruction, int id) {
        int mask = bit(instruction, Flags.NNAN, FPFastMathMode.NotNaN)
                | bit(instruction, Flags.NINF, FPFastMathMode.NotInf)
                | bit(instruction, Flags.NSZ, FPFastMathMode.NSZ)
                | bit(instruction, Flags.ARCP, FPFastMathMode.AllowRecip);
        if (hasFineFloatControls) {
            mask |= bit(instruction, Flags.CONTRACT, FPFastMathMode.AllowContract)
                    | bit(instruction, Flags.REASSOC, FPFastMathMode.AllowReassoc)
                    | bit(instruction, Flags.CONTRACT | Flags.REASSOC, FPFastMathMode.AllowTransform);
        } else {
            mask |= bit(instruction, Flags.FAST, FPFastMathMode.Fast);
        }
        if (mask != 0) {
            module.decorate(id, Decoration.FPFastMathMode, mask);
        }
    }

    private int bit(Instruction instruction, int flags, FPFastMathMode mode) {
        return instruction.has(flags) ? module.requirements().use(mode) : 0;
    }

    private void decorateIf(boolean holds, int id, Decoration decoration, int... operands) {
        if (holds) {
            module.decorate(id, decoration, operands);
        }
    }
}
