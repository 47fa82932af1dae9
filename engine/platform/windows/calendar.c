/* The C library knows only the years from 1970 to 3000. The calendar repeats every 400 years, so any other
 * date is moved among those and back. */
#include "platform/windows/c_library.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { DAY = 86400, CYCLE_YEARS = 400, CYCLE_DAYS = 146097, FIRST_TM_YEAR = 1900 };

static const int64_t CYCLE = (int64_t)CYCLE_DAYS * DAY;

/* Of the last date that was broken down. */
static bool is_universal;
static int64_t seconds_east;

static int64_t floor_divide(int64_t number, int64_t by) {
    return number / by - (number % by < 0);
}

/* How many cycles to take from a time. It leaves room for any time zone. */
static int64_t cycles_beyond(int64_t time) {
    return time >= 2 * DAY && time < 2 * CYCLE ? 0 : floor_divide(time, CYCLE) - 1;
}

/* As if the date were universal time. Its fields may be out of their ranges. */
static int64_t seconds_of(const struct tm *date) {
    /* Years begin in March here, so that a leap day is a year's last. */
    int64_t months = ((int64_t)date->tm_year + FIRST_TM_YEAR) * 12 + date->tm_mon - 2;
    int64_t year = floor_divide(months, 12), month = months - year * 12;
    int64_t days = year * 365 + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400) +
                   (month * 153 + 2) / 5 + date->tm_mday;
    const int64_t first_day_of_1970 = 719469;
    return ((days - first_day_of_1970) * 24 + date->tm_hour) * 3600 + (int64_t)date->tm_min * 60 +
           date->tm_sec;
}

static bool add_cycles(struct tm *date, int64_t cycles) {
    int64_t year = date->tm_year + cycles * CYCLE_YEARS;
    if (year < INT_MIN || year > INT_MAX) return false;
    date->tm_year = (int)year;
    return true;
}

static struct tm *break_down(int64_t time, bool universal, struct tm *date) {
    if (time < INT64_MIN / 2) return NULL;
    int64_t cycles = cycles_beyond(time);
    time_t near = time - cycles * CYCLE;
    const struct tm *found = universal ? gmtime(&near) : localtime(&near);
    if (!found) return NULL;
    *date = *found;
    is_universal = universal;
    seconds_east = seconds_of(date) - near;
    return add_cycles(date, cycles) ? date : NULL;
}

struct tm *windows_gmtime(const time_t *time, struct tm *date) {
    return break_down(*time, true, date);
}

struct tm *windows_localtime(const time_t *time, struct tm *date) {
    return break_down(*time, false, date);
}

time_t windows_mktime(struct tm *date) {
    int64_t seconds = seconds_of(date), cycles = cycles_beyond(seconds);
    struct tm near;
    if (!break_down(seconds - cycles * CYCLE, true, &near)) return -1;
    near.tm_isdst = date->tm_isdst;
    time_t time = mktime(&near);
    if (time == -1 || !add_cycles(&near, cycles)) return -1;
    *date = near;
    return time + cycles * CYCLE;
}

/* ISO 8601 puts a week in the year of its Thursday. */
static struct tm thursday_of(const struct tm *date) {
    struct tm thursday = *date;
    thursday.tm_mday += 3 - (date->tm_wday + 6) % 7;
    int64_t seconds = seconds_of(&thursday), cycles = cycles_beyond(seconds);
    thursday = *gmtime(&(time_t){seconds - cycles * CYCLE});
    add_cycles(&thursday, cycles);
    return thursday;
}

static const char *expansion_of(char letter) {
    switch (letter) {
    case 'c': return "a b e T Y";
    case 'D':
    case 'x': return "m/d/y";
    case 'F': return "Y-m-d";
    case 'h': return "b";
    case 'n': return "\n";
    case 'r': return "I:M:S p";
    case 'R': return "H:M";
    case 't': return "\t";
    case 'T':
    case 'X': return "H:M:S";
    default: return NULL;
    }
}

static int convert(char *text, size_t size, char letter, const struct tm *date) {
    long long year = (long long)date->tm_year + FIRST_TM_YEAR, minutes = seconds_east / 60;
    if (letter == 'g' || letter == 'G') year = (long long)thursday_of(date).tm_year + FIRST_TM_YEAR;
    switch (letter) {
    case 'C': return snprintf(text, size, "%02lld", floor_divide(year, 100));
    case 'e': return snprintf(text, size, "%2d", date->tm_mday);
    case 'g':
    case 'y': return snprintf(text, size, "%02lld", year - floor_divide(year, 100) * 100);
    case 'G':
    case 'Y': return snprintf(text, size, "%lld", year);
    case 'u': return snprintf(text, size, "%d", date->tm_wday ? date->tm_wday : 7);
    case 'V': return snprintf(text, size, "%02d", thursday_of(date).tm_yday / 7 + 1);
    case 'z': return snprintf(text, size, "%+05lld", minutes / 60 * 100 + minutes % 60);
    default: break;
    }
    if (letter == 'Z' && is_universal) return snprintf(text, size, "GMT");
    if (letter < 'A') return snprintf(text, size, "%c", letter);
    const char *parts = expansion_of(letter);
    struct tm in_range = *date;
    in_range.tm_year = 100;
    if (!parts) return (int)strftime(text, size, (char[]){'%', letter, '\0'}, &in_range);
    int length = 0;
    for (; *parts && (size_t)length < size; parts++)
        length += convert(text + length, size - (size_t)length, *parts, date);
    return length;
}

/* The modifiers E and O change nothing in the C locale. */
size_t windows_strftime(char *text, size_t size, const char *conversion, const struct tm *date) {
    size_t length = (size_t)convert(text, size, conversion[strlen(conversion) - 1], date);
    return length < size ? length : 0;
}
