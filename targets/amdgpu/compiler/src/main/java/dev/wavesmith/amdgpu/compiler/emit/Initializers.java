package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.codegen.data.ConstantImage;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** The constants in the definition of one global, where a variable in LDS is a number. */
final class Initializers extends ConstantImage {
    private final boolean isAlias;
    private final SymbolNames names;
    private final LdsLayout lds;

    Initializers(GlobalValue owner, SymbolNames names, LdsLayout lds) {
        super(owner);
        this.isAlias = owner instanceof GlobalAlias;
        this.names = names;
        this.lds = lds;
    }

    static boolean isOnChip(GlobalAlias alias) {
        return isOnChip(alias.addressSpace());
    }

    private static boolean isOnChip(int space) {
        return space == AmdgpuSpace.LDS || space == AmdgpuSpace.PRIVATE || space == AmdgpuSpace.GDS;
    }

    @Override
    protected Location locate(GlobalValue global) {
        if (global instanceof GlobalAlias alias && (isAlias || isOnChip(alias))) {
            return evaluate(alias.aliasee());
        }
        return global instanceof GlobalVariable variable && LdsLayout.isOnChip(variable)
                ? new Location(null, lds.sharedAddress(variable))
                : new Location(global, 0);
    }

    @Override
    protected String symbolOf(GlobalValue global) {
        return names.of(global.name());
    }

    @Override
    protected boolean isSegment(int space) {
        return isOnChip(space);
    }

    @Override
    protected int nullInSegment() {
        return -1;
    }
}
