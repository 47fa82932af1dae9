-- The game's words. They are written in English, and looked up in the chosen language's table.
local TRANSLATIONS = {
  en = {},
  ru = {
    ["Light the four beacons before the night is out"] = "Зажги четыре маяка до рассвета",
    ["%s, %s: run    %s: jump    Esc: pause"] = "%s, %s: бег    %s: прыжок    Esc: пауза",
    Play = "Играть", Options = "Настройки", Best = "Рекорд", ["Go on"] = "Дальше",
    Paused = "Пауза", ["Play on"] = "Продолжить", ["Give up"] = "Сдаться",
    Music = "Музыка", Effects = "Звуки", Language = "Язык", Back = "Назад", ["Reset controls"] = "Сбросить управление",
    Key = "Клавиша", ["Other key"] = "Запасная", Gamepad = "Геймпад", ["Press…"] = "Нажми…",
    Left = "Влево", Right = "Вправо", Jump = "Прыжок",
    ["Clover Meadow"] = "Клеверный луг", ["Amber Ruins"] = "Янтарные руины",
    ["Glowcap Cavern"] = "Грибная пещера", ["Starlit Summit"] = "Звёздная вершина",
    ["Run to the right"] = "Беги направо", ["Hold to jump higher"] = "Держи — прыгнешь выше",
    ["Land on beetles"] = "Прыгай на жуков", ["Never land on the red ones"] = "На красных не прыгай",
    ["Beacon lit!"] = "Маяк зажжён!", ["The trail is lit!"] = "Тропа освещена!", ["Your best yet!"] = "Новый рекорд!",
    Coins = "Монеты", Gems = "Самоцветы", Stomps = "Жуки", Falls = "Падения",
  },
}

local language = { NAMES = { { valor = "en", texto = "English" }, { valor = "ru", texto = "Русский" } } }

local current = "en"

---@param english string
---@return string
function language.say(english)
  return TRANSLATIONS[current][english] or english
end

---Has a text figure follow the language from now on.
---@param figure Figura Its text is in English.
---@return Figura
function language.follow(figure)
  figure.english = figure.transform.texto
  figure.transform.texto = language.say(figure.english)
  g.Etiquetar(figure, "translated")
  return figure
end

---@param code string
function language.choose(code)
  current = assert(TRANSLATIONS[code]) and code
  for _, figure in ipairs(g.Etiquetadas("translated")) do figure.transform.texto = language.say(figure.english) end
end

return language
