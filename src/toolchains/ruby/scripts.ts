/** Ruby that is loaded into the runner. It writes each result to events.jsonl at once, so that a hang loses none. */

export const SHARED = String.raw`
# A file named by -r is loaded before Bundler's own.
require 'bundler/setup' if ENV['BUNDLE_BIN_PATH']

module Testworth
  EVENTS = File.open(File.join(__dir__, 'events.jsonl'), 'ab').tap { |file| file.sync = true }

  # Loading the json gem here could pick another version than the project's.
  def self.json(value)
    case value
    when Hash then '{' + value.map { |key, item| json(key.to_s) + ':' + json(item) }.join(',') + '}'
    when Array then '[' + value.map { |item| json(item) }.join(',') + ']'
    when nil then 'null'
    when Numeric then value.to_s
    else '"' + value.to_s.dup.force_encoding('UTF-8').scrub.gsub(/["\\\x00-\x1f]/) { |c| format('\u%04x', c.ord) } + '"'
    end
  end

  def self.note(event)
    EVENTS.write(json(event) + "\n")
  end

  def self.line_in(file, texts)
    pattern = /(?:\A|\/)#{Regexp.escape(file.to_s.delete_prefix('./'))}:(\d+)/
    Array(texts).filter_map { |text| text[pattern, 1] }.first&.to_i
  end

  def self.result(error, fields)
    stack = error&.backtrace
    line = line_in(fields[:file], stack) || fields[:line]
    note(test: { message: error&.message&.strip, detail: stack&.first(50)&.join("\n"), failedAttempts: 0 }.merge(fields, line: line))
  end

  def self.cover(start)
    require 'simplecov'
    folder = File.join(__dir__, 'coverage')
    Dir.mkdir(folder)
    SimpleCov.singleton_class.prepend(Module.new { define_method(:coverage_path) { |*| folder } })
    return unless start
    SimpleCov.start do
      add_filter %r{\A/(spec|test|vendor)/}
      track_files '{app,lib}/**/*.rb'
    end
  rescue LoadError
    note(warning: 'No coverage: SimpleCov is missing. Run "bundle add simplecov --group test" or "gem install simplecov".')
  end
end
`;

export const RSPEC = String.raw`
require 'rspec/core'
require 'rspec/core/formatters'

class TestworthFormatter
  RSpec::Core::Formatters.register self, :example_finished, :message

  def initialize(_output); end

  def example_finished(notification)
    example = notification.example
    result = example.execution_result
    fields = {
      name: example.description, suite: example.example_group.parent_groups.reverse.map(&:description),
      file: example.metadata[:absolute_file_path], line: example.metadata[:line_number],
      status: result.status == :pending ? 'skipped' : result.status, duration: result.run_time
    }
    fields[:message] = result.pending_message if result.status == :pending
    Testworth.result(result.exception, fields)
  end

  def message(notification)
    Testworth.note(message: notification.message)
  end
end
`;

export const MINITEST = String.raw`
require 'minitest'

# Plugins replace the reporters inside this one, so a reporter of ours would not last.
Minitest::CompositeReporter.prepend(Module.new do
  def record(result)
    file, line = result.source_location
    status = result.skipped? ? 'skipped' : result.passed? ? 'passed' : 'failed'
    error = result.failure
    fields = { name: result.name, suite: [result.klass], file: file, line: line, status: status, duration: result.time }
    fields[:message] = "#{error.error.class}: #{error.error.message}" if error.is_a?(Minitest::UnexpectedError)
    Testworth.result(error, fields)
    super
  end
end)
`;

export const MINITEST_MAIN = String.raw`
File.read(File.join(__dir__, 'files.txt'), encoding: 'UTF-8').split("\0").each do |file|
  require file
rescue ScriptError, StandardError => error
  line = Testworth.line_in(file, [error.message, *error.backtrace])
  Testworth.note(fault: { name: 'Failed to load', message: "#{error.class}: #{error.message}", file: file, line: line })
end
require 'minitest/autorun'
`;
