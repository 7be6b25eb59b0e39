function love.conf(settings)
    settings.window.width, settings.window.height = 960, 640
    settings.modules.audio = false
end
