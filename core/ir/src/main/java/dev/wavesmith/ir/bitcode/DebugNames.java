package dev.wavesmith.ir.bitcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that IR text gives to the numbers in debug nodes. A number without one stays a number, as text allows. */
final class DebugNames {
    private static final Map<String, Map<Long, String>> TABLES = new HashMap<>();
    private static final Map<String, Integer> OPERAND_COUNTS = new HashMap<>();
    private static final List<Map.Entry<String, Integer>> FLAGS = bits(
            "DIFlag",
            "Public=3 Private=1 Protected=2 VirtualInheritance=30000 SingleInheritance=10000 "
                    + "MultipleInheritance=20000 FwdDecl=4 AppleBlock=8 Virtual=20 Artificial=40 Explicit=80 Prototyped=100 "
                    + "ObjcClassComplete=200 ObjectPointer=400 Vector=800 StaticMember=1000 LValueReference=2000 "
                    + "RValueReference=4000 ExportSymbols=8000 IntroducedVirtual=40000 BitField=80000 NoReturn=100000 "
                    + "TypePassByValue=400000 TypePassByReference=800000 EnumClass=1000000 Thunk=2000000 "
                    + "NonTrivial=4000000 BigEndian=8000000 LittleEndian=10000000 AllCallsDescribed=20000000");
    private static final List<Map.Entry<String, Integer>> SUBPROGRAM_FLAGS = bits(
            "DISPFlag",
            "Virtual=1 PureVirtual=2 LocalToUnit=4 Definition=8 Optimized=10 Pure=20 Elemental=40 "
                    + "Recursive=80 MainSubprogram=100 Deleted=200 ObjCDirect=800");

    // Numbers are hexadecimal, and one that is left out follows the one before.
    // An operation has a '/' for each operand.
    static {
        add(
                "tag",
                "DW_TAG_",
                "array_type=1 class_type enumeration_type=4 imported_declaration=8 member=d pointer_type=f "
                        + "reference_type string_type=12 structure_type subroutine_type=15 typedef union_type variant=19 "
                        + "inheritance=1c ptr_to_member_type=1f set_type subrange_type base_type=24 const_type=26 friend=2a "
                        + "template_type_parameter=2f template_value_parameter variant_part=33 variable volatile_type "
                        + "restrict_type=37 imported_module=3a unspecified_type rvalue_reference_type=42 template_alias "
                        + "atomic_type=47 immutable_type=4b GNU_template_template_param=4106 GNU_template_parameter_pack");
        add(
                "encoding",
                "DW_ATE_",
                "address=1 boolean complex_float float signed signed_char unsigned unsigned_char UTF=10");
        add(
                "language",
                "DW_LANG_",
                "C89=1 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 "
                        + "Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 "
                        + "C_plus_plus_11 OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript "
                        + "BLISS Kotlin Zig Crystal C_plus_plus_17=2a C_plus_plus_20 C17 Fortran18 HIP=30");
        add(
                "cc",
                "DW_CC_",
                "normal=1 program nocall pass_by_reference pass_by_value LLVM_SpirFunction=c6 LLVM_DeviceKernel");
        add("virtuality", "DW_VIRTUALITY_", "none=0 virtual pure_virtual");
        add("checksumkind", "CSK_", "MD5=1 SHA1 SHA256");
        add("emissionKind", "", "NoDebug=0 FullDebug LineTablesOnly DebugDirectivesOnly");
        add("nameTableKind", "", "Default=0 GNU None Apple");
        add("type", "DW_MACINFO_", "define=1 undef start_file end_file");
        add(
                "operation",
                "DW_OP_",
                "deref=6 constu/=10 consts/ dup drop over pick/ swap rot xderef abs and div minus mod mul neg not "
                        + "or plus plus_uconst/ shl shr shra xor eq=29 ge gt le lt ne lit0=30 regx/=90 bregx//=92 "
                        + "deref_size/=94 xderef_size/ push_object_address=97 stack_value=9f LLVM_fragment//=1000 "
                        + "LLVM_convert// LLVM_tag_offset/ LLVM_entry_value/ LLVM_implicit_pointer LLVM_arg/ "
                        + "LLVM_extract_bits_sext// LLVM_extract_bits_zext//");
    }

    private DebugNames() {}

    /** How the value of a field is written. */
    static String of(String field, long number) {
        if (field.equals("flags") || field.equals("spFlags")) {
            return number == 0
                    ? "0"
                    : AttributeValues.names(number, field.equals("flags") ? FLAGS : SUBPROGRAM_FLAGS, " | ");
        }
        Map<Long, String> table = TABLES.get(field.equals("runtimeLang") ? "language" : field);
        String name = table == null ? null : table.get(number);
        return name == null ? Long.toUnsignedString(number) : name;
    }

    /** The number that the value of a field stands for. */
    static long number(String field, String text) {
        if (field.equals("flags") || field.equals("spFlags")) {
            return AttributeValues.bits(text, field.equals("flags") ? FLAGS : SUBPROGRAM_FLAGS);
        }
        Map<Long, String> table = TABLES.getOrDefault(field.equals("runtimeLang") ? "language" : field, Map.of());
        return table.containsValue(text) ? BitcodeWriter.codeOf(table, text) : AttributeValues.integer(text);
    }

    static int operandCount(String operation) {
        return OPERAND_COUNTS.getOrDefault(operation, 0);
    }

    private static void add(String field, String prefix, String entries) {
        Map<Long, String> names = new HashMap<>();
        long number = 0;
        for (String entry : entries.split(" ", -1)) {
            String[] parts = entry.split("=", -1);
            String name = parts[0].replace("/", "");
            number = parts.length > 1 ? Long.parseLong(parts[1], 16) : number + 1;
            names.put(number, prefix + name);
            OPERAND_COUNTS.put(prefix + name, parts[0].length() - name.length());
        }
        TABLES.put(field, names);
    }

    private static List<Map.Entry<String, Integer>> bits(String prefix, String entries) {
        List<Map.Entry<String, Integer>> bits = new ArrayList<>();
        for (String entry : entries.split(" ", -1)) {
            String[] parts = entry.split("=", -1);
            bits.add(Map.entry(prefix + parts[0], Integer.parseInt(parts[1], 16)));
        }
        return bits;
    }
}
