package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.Dwarf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an element is: its category, the label that it is printed with, and the words that select it. */
@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
enum Kind {
    ROOT(Category.SCOPES, "File", "Root"),
    COMPILE_UNIT(Category.SCOPES, "CompileUnit", "CompileUnit"),
    MODULE(Category.SCOPES, "Module", "Module"),
    NAMESPACE(Category.SCOPES, "Namespace", "Namespace"),
    FUNCTION(Category.SCOPES, "Function", "Function", "Subprogram"),
    INLINED_FUNCTION(Category.SCOPES, "InlinedFunction", "Function", "InlinedFunction"),
    ENTRY_POINT(Category.SCOPES, "Function", "Function", "EntryPoint"),
    FUNCTION_TYPE(Category.SCOPES, "Function", "Function", "FunctionType"),
    LABEL(Category.SCOPES, "Function", "Function", "Label"),
    CALL_SITE(Category.SCOPES, "CallSite", "Function", "CallSite"),
    BLOCK(Category.SCOPES, "Block", "Block", "LexicalBlock"),
    TRY_BLOCK(Category.SCOPES, "Block", "Block", "TryBlock"),
    CATCH_BLOCK(Category.SCOPES, "Block", "Block", "CatchBlock"),
    CLASS(Category.SCOPES, "Class", "Aggregate", "Class"),
    STRUCTURE(Category.SCOPES, "Struct", "Aggregate", "Structure"),
    UNION(Category.SCOPES, "Union", "Aggregate", "Union"),
    ENUMERATION(Category.SCOPES, "Enumeration", "Enumeration"),
    ARRAY(Category.SCOPES, "Array", "Array"),
    TEMPLATE_ALIAS(Category.SCOPES, "Alias", "TemplateAlias"),
    TEMPLATE_PACK(Category.SCOPES, "TemplatePack", "TemplatePack"),
    VARIABLE(Category.SYMBOLS, "Variable", "Variable"),
    PARAMETER(Category.SYMBOLS, "Parameter", "Parameter"),
    CONSTANT(Category.SYMBOLS, "Constant", "Constant"),
    MEMBER(Category.SYMBOLS, "Member", "Member"),
    INHERITANCE(Category.SYMBOLS, "Inherits", "Inheritance"),
    MORE_PARAMETERS(Category.SYMBOLS, "Unspecified", "Unspecified"),
    CALL_SITE_PARAMETER(Category.SYMBOLS, "CallSiteParameter", "CallSiteParameter"),
    BASE_TYPE(Category.TYPES, "BaseType", "Base"),
    UNSPECIFIED_TYPE(Category.TYPES, "Unspecified", "Unspecified"),
    TYPEDEF(Category.TYPES, "TypeAlias", "Typedef"),
    POINTER(Category.TYPES, "Pointer", "Pointer"),
    MEMBER_POINTER(Category.TYPES, "PointerMember", "PointerMember"),
    REFERENCE(Category.TYPES, "Reference", "Reference"),
    RVALUE_REFERENCE(Category.TYPES, "RvalueReference", "RvalueReference"),
    CONST(Category.TYPES, "Const", "Const"),
    VOLATILE(Category.TYPES, "Volatile", "Volatile"),
    RESTRICT(Category.TYPES, "Restrict", "Restrict"),
    ATOMIC(Category.TYPES, "Atomic", "Atomic"),
    ENUMERATOR(Category.TYPES, "Enumerator", "Enumerator"),
    SUBRANGE(Category.TYPES, "Subrange", "Subrange"),
    IMPORTED_DECLARATION(Category.TYPES, "Import", "Import", "ImportDeclaration"),
    IMPORTED_MODULE(Category.TYPES, "Import", "Import", "ImportModule"),
    TEMPLATE_TYPE(Category.TYPES, "TemplateType", "TemplateParam", "TemplateTypeParam"),
    TEMPLATE_VALUE(Category.TYPES, "TemplateValue", "TemplateParam", "TemplateValueParam"),
    TEMPLATE_TEMPLATE(Category.TYPES, "TemplateTemplate", "TemplateParam", "TemplateTemplateParam"),
    LINE(Category.LINES, "Line", "LineDebug"),
    CODE(Category.LINES, "Code", "LineAssembler");

    private final Category category;
    private final String label;
    private final List<String> selectors;

    Kind(Category category, String label, String... selectors) {
        this.category = category;
        this.label = label;
        this.selectors = List.of(selectors);
    }

    /** Null for a tag that the view leaves out. */
    static @Nullable Kind ofTag(int tag) {
        return switch (tag) {
            case Dwarf.DW_TAG_compile_unit, Dwarf.DW_TAG_partial_unit, Dwarf.DW_TAG_skeleton_unit -> COMPILE_UNIT;
            case Dwarf.DW_TAG_module -> MODULE;
            case Dwarf.DW_TAG_namespace -> NAMESPACE;
            case Dwarf.DW_TAG_subprogram -> FUNCTION;
            case Dwarf.DW_TAG_inlined_subroutine -> INLINED_FUNCTION;
            case Dwarf.DW_TAG_entry_point -> ENTRY_POINT;
            case Dwarf.DW_TAG_subroutine_type -> FUNCTION_TYPE;
            case Dwarf.DW_TAG_label -> LABEL;
            case Dwarf.DW_TAG_call_site, Dwarf.DW_TAG_GNU_call_site -> CALL_SITE;
            case Dwarf.DW_TAG_lexical_block -> BLOCK;
            case Dwarf.DW_TAG_try_block -> TRY_BLOCK;
            case Dwarf.DW_TAG_catch_block -> CATCH_BLOCK;
            case Dwarf.DW_TAG_class_type -> CLASS;
            case Dwarf.DW_TAG_structure_type -> STRUCTURE;
            case Dwarf.DW_TAG_union_type -> UNION;
            case Dwarf.DW_TAG_enumeration_type -> ENUMERATION;
            case Dwarf.DW_TAG_array_type -> ARRAY;
            case Dwarf.DW_TAG_template_alias -> TEMPLATE_ALIAS;
            case Dwarf.DW_TAG_GNU_template_parameter_pack -> TEMPLATE_PACK;
            case Dwarf.DW_TAG_variable -> VARIABLE;
            case Dwarf.DW_TAG_formal_parameter -> PARAMETER;
            case Dwarf.DW_TAG_constant -> CONSTANT;
            case Dwarf.DW_TAG_member -> MEMBER;
            case Dwarf.DW_TAG_inheritance -> INHERITANCE;
            case Dwarf.DW_TAG_unspecified_parameters -> MORE_PARAMETERS;
            case Dwarf.DW_TAG_call_site_parameter, Dwarf.DW_TAG_GNU_call_site_parameter -> CALL_SITE_PARAMETER;
            case Dwarf.DW_TAG_base_type -> BASE_TYPE;
            case Dwarf.DW_TAG_unspecified_type -> UNSPECIFIED_TYPE;
            case Dwarf.DW_TAG_typedef -> TYPEDEF;
            case Dwarf.DW_TAG_pointer_type -> POINTER;
            case Dwarf.DW_TAG_ptr_to_member_type -> MEMBER_POINTER;
            case Dwarf.DW_TAG_reference_type -> REFERENCE;
            case Dwarf.DW_TAG_rvalue_reference_type -> RVALUE_REFERENCE;
            case Dwarf.DW_TAG_const_type -> CONST;
            case Dwarf.DW_TAG_volatile_type -> VOLATILE;
            case Dwarf.DW_TAG_restrict_type -> RESTRICT;
            case Dwarf.DW_TAG_atomic_type -> ATOMIC;
            case Dwarf.DW_TAG_enumerator -> ENUMERATOR;
            case Dwarf.DW_TAG_subrange_type -> SUBRANGE;
            case Dwarf.DW_TAG_imported_declaration -> IMPORTED_DECLARATION;
            case Dwarf.DW_TAG_imported_module -> IMPORTED_MODULE;
            case Dwarf.DW_TAG_template_type_parameter -> TEMPLATE_TYPE;
            case Dwarf.DW_TAG_template_value_parameter -> TEMPLATE_VALUE;
            case Dwarf.DW_TAG_GNU_template_template_param -> TEMPLATE_TEMPLATE;
            default -> null;
        };
    }

    Category category() {
        return category;
    }

    String label() {
        return label;
    }

    List<String> selectors() {
        return selectors;
    }

    boolean isFunction() {
        return selectors.contains("Function");
    }

    boolean isBlock() {
        return selectors.contains("Block");
    }

    boolean isAggregate() {
        return selectors.contains("Aggregate");
    }

    boolean isTemplateParameter() {
        return selectors.contains("TemplateParam");
    }

    /** What a type that only modifies another puts before that one's name; empty for all other kinds. */
    String modifier() {
        return switch (this) {
            case POINTER, MEMBER_POINTER -> "*";
            case REFERENCE -> "&";
            case RVALUE_REFERENCE -> "&&";
            case CONST -> "const";
            case VOLATILE -> "volatile";
            case RESTRICT -> "restrict";
            case ATOMIC -> "_Atomic";
            default -> "";
        };
    }
}
