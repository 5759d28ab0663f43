package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SYMBOL_ADDRESS;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.SymbolOperand;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Computes the addresses of functions and global variables, once in each block that uses them. */
final class GlobalAddresses {
    private final MachineBuilder builder;
    private final IdentityHashMap<GlobalValue, Registers> inBlock = new IdentityHashMap<>();
    private @Nullable MachineBlock block;

    GlobalAddresses(MachineBuilder builder) {
        this.builder = builder;
    }

    Registers addressOf(GlobalValue global) {
        if (block != builder.block()) {
            block = builder.block();
            inBlock.clear();
        }
        // The address of a function is not kept, since it would have to live across the call that uses it.
        return global instanceof Function ? compute(global) : inBlock.computeIfAbsent(global, this::compute);
    }

    private Registers compute(GlobalValue global) {
        if (global.addressSpace() == AmdgpuSpace.LDS || global.addressSpace() == AmdgpuSpace.PRIVATE) {
            throw builder.error("'" + global.name() + "' has no address in address space " + global.addressSpace());
        }
        boolean isLocal = global.isDsoLocal();
        if (!isLocal && !Platform.of(global.module()).hasOffsetTable()) {
            return patchedByLoader(global);
        }
        SymbolReference.Kind kind = isLocal ? SymbolReference.Kind.REL32_LO : SymbolReference.Kind.GOTPCREL32_LO;
        Registers address = builder.newRegisters(Bank.SGPR, 2);
        SymbolOperand symbol = new SymbolOperand(new SymbolReference(global.name(), kind, 0));
        builder.append(new MachineInstruction(SYMBOL_ADDRESS, address, symbol));
        if (isLocal) {
            return address;
        }
        MachineInstruction load = builder.prepare(S_LOAD_B64, address, OFF);
        return builder.add(load.setMemory(AccessedMemory.in(AmdgpuSpace.CONSTANT, AccessedMemory.Kind.INVARIANT)))
                .registers(0);
    }

    private Registers patchedByLoader(GlobalValue global) {
        Registers address = builder.newRegisters(Bank.SGPR, 2);
        for (int dword = 0; dword < address.dwords(); dword++) {
            SymbolReference.Kind half = dword == 0 ? SymbolReference.Kind.ABS32_LO : SymbolReference.Kind.ABS32_HI;
            SymbolOperand symbol = new SymbolOperand(new SymbolReference(global.name(), half, 0));
            builder.append(new MachineInstruction(S_MOV_B32, address.dword(dword), symbol));
        }
        return address;
    }
}
