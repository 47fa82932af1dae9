#include "base/color.h"

#include "base/array.h"
#include "base/color_names.h"
#include "base/maths.h"

#include <math.h>
#include <string.h>

typedef struct Scanner {
    const char *next, *end;
} Scanner;

/* A number, with its percent sign or angle unit. Angles are held in degrees. */
typedef struct Component {
    double value;
    enum { UNIT_NONE, UNIT_PERCENT, UNIT_ANGLE } unit;
} Component;

/* The functions of <ctype.h> and strtod follow the locale, which a script can change. */
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : (unsigned char)letter;
}

static bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static bool at_digit(const Scanner *scanner) {
    return scanner->next < scanner->end && *scanner->next >= '0' && *scanner->next <= '9';
}

static void skip_spaces(Scanner *scanner) {
    while (scanner->next < scanner->end && is_space(*scanner->next)) scanner->next++;
}

/* Consumes `word`, given in lower case, if it comes next. */
static inline bool accept(Scanner *scanner, const char *word) {
    const char *next = scanner->next;
    for (; *word; word++, next++)
        if (next == scanner->end || lower(*next) != *word) return false;
    scanner->next = next;
    return true;
}

static bool parse_hex(Scanner digits, Color *color) {
    /* One more than each digit's value. A table, since random digits defeat branch prediction. */
    static const uint8_t values[256] = {
        ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
        ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
        ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16};
    ptrdiff_t count = digits.end - digits.next;
    if (count != 3 && count != 4 && count != 6 && count != 8) return false;
    uint32_t bits = 0;
    for (; digits.next < digits.end; digits.next++) {
        uint32_t value = values[(unsigned char)*digits.next];
        if (!value) return false;
        bits = count <= 4 ? bits << 8 | (value - 1) * 0x11 : bits << 4 | (value - 1);
    }
    *color = count % 3 == 0 ? COLOR_BLACK | bits : bits << 24 | bits >> 8;
    return true;
}

static int compare_name(const void *key, const void *entry) {
    const Scanner *text = key;
    const char *name = ((const NamedColor *)entry)->name;
    for (const char *next = text->next; next < text->end; next++, name++) {
        if (!*name) return 1;
        if (lower(*next) != *name) return lower(*next) - *name;
    }
    return -*name;
}

static bool parse_name(Scanner text, Color *color) {
    const NamedColor *found =
        bsearch(&text, named_colors, COUNT_OF(named_colors), sizeof *found, compare_name);
    if (found) *color = found->color;
    return found != NULL;
}

static double scan_sign(Scanner *scanner) {
    if (accept(scanner, "-")) return -1;
    accept(scanner, "+");
    return 1;
}

static double scan_digits(Scanner *scanner) {
    double value = 0;
    while (at_digit(scanner)) value = value * 10 + (*scanner->next++ - '0');
    return value;
}

static bool scan_number(Scanner *scanner, double *number) {
    double sign = scan_sign(scanner);
    bool has_digits = at_digit(scanner);
    double value = scan_digits(scanner);
    if (accept(scanner, ".")) {
        has_digits = at_digit(scanner);
        const char *first = scanner->next;
        double divisor = 1;
        for (; at_digit(scanner); scanner->next++) {
            if (scanner->next - first >= 20) continue;
            value = value * 10 + (*scanner->next - '0');
            divisor *= 10;
        }
        value /= divisor;
    }
    if (accept(scanner, "e")) {
        double direction = scan_sign(scanner);
        if (!at_digit(scanner)) return false;
        value *= pow(10, direction * scan_digits(scanner));
    }
    *number = sign * value;
    return has_digits && isfinite(value);
}

static bool scan_component(Scanner *scanner, Component *component) {
    static const struct {
        const char *name;
        double degrees;
    } angles[] = {{"deg", 1}, {"grad", 0.9}, {"rad", 180 / PI}, {"turn", 360}};
    *component = (Component){0, UNIT_NONE};
    skip_spaces(scanner);
    if (!accept(scanner, "none") && !scan_number(scanner, &component->value)) return false;
    if (accept(scanner, "%")) component->unit = UNIT_PERCENT;
    for (size_t i = 0; i < COUNT_OF(angles) && component->unit == UNIT_NONE; i++)
        if (accept(scanner, angles[i].name))
            *component = (Component){component->value * angles[i].degrees, UNIT_ANGLE};
    skip_spaces(scanner);
    return isfinite(component->value);
}

/* "a, b, c[, alpha])" or "a b c[ / alpha])", up to the end of the text. Only `a` may be an angle. */
static bool scan_arguments(Scanner *scanner, Component parts[4]) {
    if (!scan_component(scanner, &parts[0])) return false;
    bool commas = accept(scanner, ",");
    if (!scan_component(scanner, &parts[1]) || accept(scanner, ",") != commas) return false;
    if (!scan_component(scanner, &parts[2])) return false;
    parts[3] = (Component){1, UNIT_NONE};
    if (accept(scanner, commas ? "," : "/") && !scan_component(scanner, &parts[3])) return false;
    if (parts[1].unit == UNIT_ANGLE || parts[2].unit == UNIT_ANGLE || parts[3].unit == UNIT_ANGLE)
        return false;
    return accept(scanner, ")") && scanner->next == scanner->end;
}

/* From 0 to 1, where a plain number reaches 1 at `whole`. */
static double fraction(Component component, double whole) {
    return clamp(component.value / (component.unit == UNIT_PERCENT ? 100 : whole), 0, 1);
}

/* Exact halves round up, also where the division before this left them a hair short. */
static uint32_t to_byte(double share) {
    return (uint32_t)(share * 255 + 0.5 + 1e-9);
}

/* `offset` is the channel's place on the colour wheel, in twelfths. */
static double hsl_channel(const Component parts[3], double offset) {
    double lightness = fraction(parts[2], 100);
    double reach = fraction(parts[1], 100) * lesser(lightness, 1 - lightness);
    double place = fmod(fmod(parts[0].value, 360) / 30 + 12 + offset, 12);
    return lightness - reach * clamp(lesser(place - 3, 9 - place), -1, 1);
}

static bool parse_function(Scanner *scanner, bool is_hsl, Color *color) {
    Component parts[4];
    accept(scanner, "a");
    if (!accept(scanner, "(") || !scan_arguments(scanner, parts)) return false;
    if (parts[0].unit == (is_hsl ? UNIT_PERCENT : UNIT_ANGLE)) return false;
    *color = to_byte(fraction(parts[3], 1));
    for (int i = 0; i < 3; i++)
        *color = *color << 8 | to_byte(is_hsl ? hsl_channel(parts, 12 - 4 * i) : fraction(parts[i], 255));
    return true;
}

bool color_parse(const char *text, size_t length, Color *color) {
    Scanner scanner = {text, text + length};
    skip_spaces(&scanner);
    while (scanner.end > scanner.next && is_space(scanner.end[-1])) scanner.end--;
    if (accept(&scanner, "#")) return parse_hex(scanner, color);
    if (accept(&scanner, "rgb")) return parse_function(&scanner, false, color);
    if (accept(&scanner, "hsl")) return parse_function(&scanner, true, color);
    return parse_name(scanner, color);
}

const char *color_name(size_t index) {
    return index < COUNT_OF(named_colors) ? named_colors[index].name : NULL;
}
