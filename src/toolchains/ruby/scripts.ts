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

  def self.list(name)
    path = File.join(__dir__, name)
    File.read(path, encoding: 'UTF-8').split("\0") if File.exist?(path)
  end

  FILES = list('files.txt')
  ONLY = list('only.txt')

  def self.real(path)
    (@real ||= {})[path] ||= File.exist?(path.to_s) ? File.realpath(path) : path
  end

  # Tests are told apart by where they are written, which their cases and heirs share. The block gives every test's place.
  # One that is not where it is declared may be any test of its file, or any that a helper defines.
  def self.chosen?((file, line))
    return true unless ONLY
    unless @wanted
      @wanted = ONLY.to_h { |place| path, _, row = place.rpartition(':'); [[real(path), row.to_i], true] }
      @lost = (@wanted.keys - yield.map { |path, row| [real(path), row] }).to_h
      @own = FILES.to_h { |path| [real(path), true] }
    end
    file = real(file)
    @wanted.key?([file, line]) || @lost.key?(file) || (@lost.any? && !@own.key?(file))
  end

  def self.method_chosen?(owner, name, owners)
    chosen?(owner.instance_method(name).source_location) do
      owners.flat_map { |one| one.instance_methods.grep(/\Atest/).map { |each| one.instance_method(each).source_location } }
    end
  end

  def self.cover(start)
    require 'simplecov'
    folder = File.join(__dir__, 'coverage')
    Dir.mkdir(folder) unless Dir.exist?(folder)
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

if Testworth::ONLY
  RSpec::Core::FilterManager.prepend(Module.new do
    def prune(examples)
      place = ->(example) { example.metadata.values_at(:absolute_file_path, :line_number) }
      super.select { |example| Testworth.chosen?(place[example]) { RSpec.world.all_examples.map(&place) } }
    end
  end)
end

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
if Testworth::ONLY
  Minitest::Test.singleton_class.prepend(Module.new do
    def runnable_methods
      super.select { |name| Testworth.method_chosen?(self, name, Minitest::Runnable.runnables) }
    end
  end)
end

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

export const TEST_UNIT = String.raw`
require 'test/unit/autorunner'

class TestworthListener
  def attach_to_mediator(mediator)
    mediator.add_listener(Test::Unit::TestCase::STARTED_OBJECT) { @faults = [] }
    mediator.add_listener(Test::Unit::TestResult::FAULT) { |fault| @faults ? @faults << fault : outside(fault) }
    mediator.add_listener(Test::Unit::TestCase::FINISHED_OBJECT) { |test| finish(test) }
  end

  def failure?(fault)
    fault.is_a?(Test::Unit::Failure) || fault.is_a?(Test::Unit::Error)
  end

  # In startup or shutdown.
  def outside(fault)
    return unless failure?(fault)
    file = Testworth::FILES.find { |path| Testworth.line_in(path, fault.location) }
    Testworth.note(fault: { name: fault.test_name, message: fault.message, file: file, line: file && Testworth.line_in(file, fault.location) })
  end

  def finish(test)
    failure = @faults.find { |fault| failure?(fault) }
    cause = failure || @faults.find { |fault| !fault.is_a?(Test::Unit::Notification) }
    @faults = nil
    file, line = test.method(test.method_name).source_location
    Testworth.result(nil, {
      name: test.local_name.delete_prefix('test: '), suite: test.class.name.to_s.split('::'), file: file,
      line: Testworth.line_in(file, failure&.location) || line, status: failure ? 'failed' : cause ? 'skipped' : 'passed',
      duration: test.elapsed_time, message: cause&.message&.strip, detail: failure&.location&.first(50)&.join("\n")
    })
  end
end

Test::Unit::AutoRunner.prepare do |runner|
  runner.listeners << TestworthListener.new
  runner.filters << ->(test) { Testworth.method_chosen?(test.class, test.method_name, Test::Unit::TestCase::DESCENDANTS) }
end
`;

/** Runs each framework that the files load, so that a file which was taken for the other's still counts. */
export const MAIN = String.raw`
Testworth::FILES.each do |file|
  require file
rescue ScriptError, StandardError => error
  line = Testworth.line_in(file, [error.message, *error.backtrace])
  Testworth.note(fault: { name: 'Failed to load', message: "#{error.class}: #{error.message}", file: file, line: line })
end
if defined?(Test::Unit::AutoRunner)
${TEST_UNIT}
seed = ARGV.shift(2).last if ARGV.first == '--seed'
srand(seed.to_i) if seed
Test::Unit::AutoRunner.run(false, nil, (seed ? ['--order=random'] : []) + ARGV)
end
if defined?(Minitest::Test)
${MINITEST}
require 'minitest/autorun'
end
`;

/** Set from inside Rake's process, so that Bundler has chosen the gems before the reporter loads any. */
export const UNDER_RAKE = String.raw`
ENV['RUBYLIB'] = [__dir__, ENV['RUBYLIB']].compact.join(File::PATH_SEPARATOR)
ENV['RUBYOPT'] = "#{ENV['RUBYOPT']} -rtestworth_reporter"
`;
