package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One translation unit. Its types, its constants and its table of globals may be used from several threads. */
public final class IrModule {
    private final String name;
    private final Types types;
    private final Constants constants;
    private final Map<String, GlobalValue> symbols = new HashMap<>();
    private final Set<Function> functions = new LinkedHashSet<>();
    private final Set<GlobalVariable> variables = new LinkedHashSet<>();
    private final Set<GlobalAlias> aliases = new LinkedHashSet<>();

    /** Sorted by name, so that the output does not depend on which thread asked first. */
    private final Map<String, Function> declaredOnDemand = new TreeMap<>();

    private final Map<String, StructType> structs = new LinkedHashMap<>();
    private final Map<String, List<MetadataNode>> namedMetadata = new LinkedHashMap<>();
    private final Map<String, String> comdats = new LinkedHashMap<>();
    final RecentIntrinsics recentIntrinsics = new RecentIntrinsics();
    private String sourceFileName;
    private String inlineAsm = "";
    private Triple triple = new Triple("");
    private DataLayout dataLayout = DataLayout.parse("");
    private boolean typedPointers;
    private volatile Runnable poll = () -> {};

    public IrModule(String name) {
        this.name = name;
        this.sourceFileName = name;
        this.types = new Types();
        this.constants = new Constants(types);
    }

    /** An empty module that shares its types and constants with {@code sibling}, so that code can move between them. */
    @Internal
    public IrModule(String name, IrModule sibling) {
        this.name = name;
        this.sourceFileName = name;
        this.types = sibling.types;
        this.constants = sibling.constants;
    }

    public String name() {
        return name;
    }

    public Types types() {
        return types;
    }

    public Constants constants() {
        return constants;
    }

    public String sourceFileName() {
        return sourceFileName;
    }

    public void setSourceFileName(String sourceFileName) {
        this.sourceFileName = sourceFileName;
    }

    public Triple triple() {
        return triple;
    }

    /** Sets the triple, and its default layout if the module has none. */
    public void setTriple(Triple triple) {
        this.triple = triple;
        if (dataLayout.toString().isEmpty()) {
            dataLayout = DataLayout.of(triple);
        }
    }

    public DataLayout dataLayout() {
        return dataLayout;
    }

    public void setDataLayout(DataLayout dataLayout) {
        this.dataLayout = dataLayout;
    }

    /** The lines of {@code module asm}, each with its line break. */
    public String inlineAsm() {
        return inlineAsm;
    }

    public void setInlineAsm(String inlineAsm) {
        this.inlineAsm = inlineAsm;
    }

    /** Whether pointers say what they point at, as in LLVM 16 and earlier. */
    @Internal
    public boolean hasTypedPointers() {
        return typedPointers;
    }

    /** Decides what {@link #pointerTo} returns from now on. Changes no existing value. */
    @Internal
    public void setTypedPointers(boolean typedPointers) {
        this.typedPointers = typedPointers;
    }

    /** A typed or an opaque pointer, whichever this module uses. */
    @Internal
    public Type pointerTo(Type pointee, int addressSpace) {
        return typedPointers ? types.typedPointer(pointee, addressSpace) : types.pointer(addressSpace);
    }

    /** A snapshot of the definitions and declarations. */
    public synchronized List<Function> functions() {
        List<Function> all = new ArrayList<>(functions);
        all.addAll(declaredOnDemand.values());
        return all;
    }

    /** A snapshot of the functions that have a body. */
    public List<Function> definitions() {
        List<Function> definitions = new ArrayList<>();
        for (Function function : functions()) {
            if (!function.isDeclaration()) {
                definitions.add(function);
            }
        }
        return definitions;
    }

    /** A snapshot. */
    public synchronized List<GlobalVariable> variables() {
        return new ArrayList<>(variables);
    }

    /** A snapshot. */
    public synchronized List<GlobalAlias> aliases() {
        return new ArrayList<>(aliases);
    }

    public synchronized @Nullable GlobalValue global(String name) {
        return symbols.get(name);
    }

    public @Nullable Function function(String name) {
        return global(name) instanceof Function function ? function : null;
    }

    public @Nullable GlobalVariable variable(String name) {
        return global(name) instanceof GlobalVariable variable ? variable : null;
    }

    /** Adds a function without a body. Like every global, it gets a numbered suffix if its name is taken. */
    public Function addFunction(String name, FunctionType type) {
        return addFunction(name, type, dataLayout.programAddressSpace());
    }

    public synchronized Function addFunction(String name, FunctionType type, int addressSpace) {
        return register(new Function(this, unusedName(name), type, addressSpace), functions);
    }

    public synchronized GlobalVariable addVariable(String name, Type valueType, int addressSpace) {
        return register(new GlobalVariable(this, unusedName(name), valueType, addressSpace), variables);
    }

    public synchronized GlobalAlias addAlias(String name, Type valueType, Constant aliasee) {
        return register(new GlobalAlias(this, unusedName(name), valueType, aliasee), aliases);
    }

    /** The function of this name, whatever its type; declared with {@code type} if there is none yet. */
    public synchronized Function declare(String name, FunctionType type) {
        GlobalValue known = symbols.get(name);
        if (known instanceof Function function) {
            return function;
        }
        if (known != null) {
            throw known.error(known + " is needed as the name of a function");
        }
        Function function = new Function(this, name, type, dataLayout.programAddressSpace());
        function.setAttributeList(
                AttributeList.EMPTY.withFunction(function.intrinsic().attributes()));
        symbols.put(name, function);
        declaredOnDemand.put(name, function);
        return function;
    }

    /** The declaration of an intrinsic with this type. One that has its name but other types, as input may, gives it up. */
    public synchronized Function declare(Intrinsic intrinsic, FunctionType type) {
        String name = intrinsic.mangledName(type);
        Function function = declare(name, type);
        if (function.functionType() == type) {
            return function;
        }
        rename(function, intrinsic.mangledName(function.functionType()));
        return declare(name, type);
    }

    /** Removes a global that nothing refers to any more. */
    @Internal
    public synchronized void remove(GlobalValue global) {
        recentIntrinsics.clear();
        symbols.remove(global.name, global);
        if (global instanceof Function function) {
            if (!declaredOnDemand.remove(global.name, function)) {
                functions.remove(function);
            }
        } else if (global instanceof GlobalVariable variable) {
            variables.remove(variable);
        } else {
            aliases.remove((GlobalAlias) global);
        }
    }

    @Internal
    public synchronized void rename(GlobalValue global, String newName) {
        recentIntrinsics.clear();
        symbols.remove(global.name, global);
        if (global instanceof Function function && declaredOnDemand.remove(global.name, function)) {
            functions.add(function);
        }
        global.name = unusedName(newName);
        if (!newName.isEmpty()) {
            symbols.put(global.name, global);
        }
        if (global instanceof Function function) {
            function.resolveIntrinsic();
        }
    }

    /** Puts the functions, the variables and the aliases each into the given order. */
    @Internal
    public synchronized void sortGlobals(Comparator<GlobalValue> order) {
        functions.addAll(declaredOnDemand.values());
        declaredOnDemand.clear();
        sort(functions, order);
        sort(variables, order);
        sort(aliases, order);
    }

    /** Adds a named struct without a body. It gets a numbered suffix if the name is taken. */
    public synchronized StructType addStruct(String name) {
        String unused = name;
        for (int suffix = 0; structs.containsKey(unused); suffix++) {
            unused = name + "." + suffix;
        }
        StructType struct = new StructType(unused);
        structs.put(unused, struct);
        return struct;
    }

    public synchronized @Nullable StructType struct(String name) {
        return structs.get(name);
    }

    /** A snapshot of the named structs. */
    public synchronized List<StructType> structs() {
        return new ArrayList<>(structs.values());
    }

    /** The lists such as {@code !llvm.module.flags}, by name and in order. Changes write through. */
    public Map<String, List<MetadataNode>> namedMetadata() {
        return namedMetadata;
    }

    /** One named list; empty if it is absent. */
    public List<MetadataNode> namedMetadata(String name) {
        return namedMetadata.getOrDefault(name, List.of());
    }

    /** The value of an integer in {@code !llvm.module.flags}. */
    public long moduleFlag(String key, long otherwise) {
        for (MetadataNode flag : namedMetadata("llvm.module.flags")) {
            if (flag.operandCount() == 3 && flag.string(1).equals(key)) {
                return flag.integer(2, otherwise);
            }
        }
        return otherwise;
    }

    /** The selection kind, such as {@code any}, of each comdat. Changes write through. */
    public Map<String, String> comdats() {
        return comdats;
    }

    private static <G extends GlobalValue> void sort(Set<G> globals, Comparator<GlobalValue> order) {
        List<G> sorted = new ArrayList<>(globals);
        sorted.sort(order);
        globals.clear();
        globals.addAll(sorted);
    }

    private <G extends GlobalValue> G register(G global, Set<G> kind) {
        if (!global.name().isEmpty()) {
            symbols.put(global.name(), global);
        }
        kind.add(global);
        return global;
    }

    private String unusedName(String wanted) {
        String unused = wanted;
        for (int suffix = 1; symbols.containsKey(unused); suffix++) {
            unused = wanted + "." + suffix;
        }
        return unused;
    }

    /** Has long work on the module's functions call {@code poll} every so often, which may throw to end it. */
    @Internal
    public void setPoll(Runnable poll) {
        this.poll = poll;
    }

    void poll() {
        poll.run();
    }
}
