package dev.wavesmith.codegen.report;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.Names;
import org.jspecify.annotations.Nullable;

/** A line of the source if the module has debug information, and otherwise a line of the IR. */
public record Place(String file, int line) {
    public static final Place UNKNOWN = new Place("", 0);

    public static Place of(Function function) {
        MetadataNode subprogram = function.metadata("dbg");
        return subprogram == null ? of(function.position()) : in(subprogram, subprogram);
    }

    /** Code that was inlined from another file, such as a header, belongs to the line that calls it. */
    public static Place of(Instruction instruction) {
        MetadataNode location = instruction.debugLocation();
        if (location == null) {
            return instruction.function().metadata("dbg") == null ? of(instruction.position()) : UNKNOWN;
        }
        String file = of(instruction.function()).file;
        Place place = in(location.node("scope"), location);
        for (int depth = 0;
                depth < Limits.NESTING_DEPTH
                        && !place.file.equals(file)
                        && location.node("inlinedAt") instanceof MetadataNode call;
                depth++) {
            location = call;
            place = in(call.node("scope"), call);
        }
        return place;
    }

    private static Place of(@Nullable SourcePosition position) {
        return position == null ? UNKNOWN : new Place(position.file().name(), position.line());
    }

    private static Place in(@Nullable MetadataNode scope, MetadataNode line) {
        if (scope == null || !(scope.node("file") instanceof MetadataNode file) || line.integer("line", 0) == 0) {
            return UNKNOWN;
        }
        String name = file.string("filename");
        String directory =
                name.startsWith("/") || file.string("directory").isEmpty() ? "" : file.string("directory") + "/";
        return new Place(Names.toText(directory + name), (int) line.integer("line", 0));
    }

    public boolean isKnown() {
        return line > 0;
    }

    /** The file without its folders, and the line. */
    @Override
    public String toString() {
        return isKnown() ? file.substring(file.lastIndexOf('/') + 1) + ":" + line : "an unknown line";
    }
}
