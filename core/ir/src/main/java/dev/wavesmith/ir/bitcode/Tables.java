package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.IrModule;
import java.util.ArrayList;
import java.util.List;

/** What the records of a file refer to by number. */
record Tables(
        IrModule module,
        TypeTable types,
        AttributeTable attributes,
        ValueTable values,
        MetadataTable metadata,
        List<String> syncScopes,
        List<String> bundleTags) {
    static Tables of(IrModule module) {
        TypeTable types = new TypeTable(module);
        ValueTable values = new ValueTable(module, types);
        return new Tables(
                module,
                types,
                new AttributeTable(types),
                values,
                new MetadataTable(module, types, values),
                new ArrayList<>(),
                new ArrayList<>());
    }
}
