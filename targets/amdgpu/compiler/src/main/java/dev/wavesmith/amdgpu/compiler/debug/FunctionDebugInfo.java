package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines, scopes and variable locations of one function's code, by offset. An instruction without a place in the
 * source takes that of the one before it, or at the start of a block that of the first one that has any.
 */
public final class FunctionDebugInfo {
    /** The code from an offset on was made for a DILocation. */
    record Row(int offset, MetadataNode location) {}

    /** What follows the variables through the code. It costs far more than lines, which are all that most kernels have. */
    private record VariableWalk(VariableBindings bindings, RegisterContents contents, Locations locations) {
        static VariableWalk of(MachineFunction function, Scopes scopes) {
            VariableBindings bindings = new VariableBindings(function.function(), scopes);
            RegisterContents contents = new RegisterContents(function);
            return new VariableWalk(bindings, contents, new Locations(function, bindings, contents));
        }

        /** Locates the variables in scope at an instruction, and moves past it. */
        void pass(MachineInstruction instruction, @Nullable Instruction place, Scope innermost, int offset) {
            Instruction origin = instruction.origin() instanceof Instruction own && !own.isErased() ? own : place;
            if (origin != null && !origin.isErased()) {
                bindings.moveTo(origin);
            }
            for (Scope scope = innermost; scope != null; scope = scope.parent) {
                for (Variable variable : scope.stale) {
                    variable.locate(locations.of(variable), offset);
                }
                scope.stale.clear();
            }
            contents.execute(instruction);
        }
    }

    private final MetadataNode subprogram;
    private final Scopes scopes;
    private final List<Row> rows = new ArrayList<>();

    private FunctionDebugInfo(MetadataNode subprogram) {
        this.subprogram = subprogram;
        this.scopes = new Scopes(subprogram);
    }

    /** Whether the function asks for debug information. */
    public static boolean isWanted(Function function) {
        MetadataNode subprogram = function.metadata("dbg");
        return subprogram != null
                && subprogram.node("unit") instanceof MetadataNode unit
                && !unit.string("emissionKind").equals("NoDebug");
    }

    /**
     * Describes finished code; null if that is not {@linkplain #isWanted wanted}.
     *
     * @param offsets where each instruction starts, in layout order, and then where the last one ends
     */
    public static @Nullable FunctionDebugInfo of(MachineFunction function, int[] offsets) {
        MetadataNode subprogram = function.function().metadata("dbg");
        if (subprogram == null || !isWanted(function.function()) || offsets.length == 1) {
            return null;
        }
        FunctionDebugInfo info = new FunctionDebugInfo(subprogram);
        info.walk(function, offsets);
        return info;
    }

    MetadataNode subprogram() {
        return subprogram;
    }

    Scope root() {
        return scopes.root();
    }

    Scopes scopes() {
        return scopes;
    }

    List<Row> rows() {
        return rows;
    }

    private void walk(MachineFunction function, int[] offsets) {
        VariableWalk variables = function.function().hasDebugRecords() ? VariableWalk.of(function, scopes) : null;
        Scope scope = scopes.root();
        int index = 0;
        for (MachineBlock block : function.blocks()) {
            if (variables != null) {
                variables.contents.enter(block);
            }
            Instruction place = block.index() == 0 ? null : firstPlace(block);
            for (MachineInstruction instruction : block.code()) {
                place = hasPlace(instruction) ? instruction.origin() : place;
                if (place != null && place.debugLocation() instanceof MetadataNode location) {
                    scope = scopes.of(location) instanceof Scope found ? found : scope;
                    addRow(offsets[index], location);
                }
                if (variables != null) {
                    variables.pass(instruction, place, scope, offsets[index]);
                }
                for (Scope around = scope; around != null; around = around.parent) {
                    around.cover(offsets[index], offsets[index + 1]);
                }
                index++;
            }
        }
        if (variables != null) {
            variables.bindings.variables().forEach(Variable::endStay);
        }
    }

    private boolean hasPlace(MachineInstruction instruction) {
        return instruction.origin() instanceof Instruction origin
                && origin.debugLocation() instanceof MetadataNode location
                && scopes.of(location) != null;
    }

    private @Nullable Instruction firstPlace(MachineBlock block) {
        for (MachineInstruction instruction : block.code()) {
            if (hasPlace(instruction)) {
                return instruction.origin();
            }
        }
        return null;
    }

    private void addRow(int offset, MetadataNode location) {
        if (rows.isEmpty() || !rows.getLast().location().equals(location)) {
            rows.add(new Row(offset, location));
        }
    }
}
